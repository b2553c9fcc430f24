/** Playing a maze, learning from it, and making new ones. */

import { set, watch } from "../app/store.js";
import { offerChecking } from "../controls/check.js";
import { offerExploring } from "../controls/explore.js";
import { offerHints } from "../controls/hint.js";
import { offerOffline } from "../controls/offline.js";
import { offerWatching } from "../controls/watch.js";
import { offerNewMaze } from "../input/new-maze.js";
import { keepWork } from "../keep/index.js";
import { offerPlaying } from "./panel.js";

export function startPlay() {
  watch(["panel"], () => set({ overlay: null, prompt: null }));
  offerExploring();
  offerPlaying();
  offerHints();
  offerWatching();
  offerChecking();
  offerNewMaze();
  offerOffline();
  keepWork();
}
