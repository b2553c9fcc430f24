/** Playing a maze, learning from it, and making new ones. */

import { offerChecking } from "../controls/check.js";
import { offerExploring } from "../controls/explore.js";
import { offerHints } from "../controls/hint.js";
import { offerOffline } from "../controls/offline.js";
import { offerWatching } from "../controls/watch.js";
import { offerNewMaze } from "../input/new-maze.js";

export function startPlay() {
  offerExploring();
  offerHints();
  offerWatching();
  offerChecking();
  offerNewMaze();
  offerOffline();
}
