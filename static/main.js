/** The page: starts Python, then sets each widget going. They meet only in app/store.js and app/jobs.js. */

import { startPython } from "./app/jobs.js";
import { guardPresses } from "./app/presses.js";
import { startSurveying } from "./app/survey.js";
import { offerChecking } from "./controls/check.js";
import { offerDownloads } from "./controls/download.js";
import { offerEditing } from "./controls/edit.js";
import { offerEmbedding } from "./controls/embed.js";
import { offerEnds } from "./controls/ends.js";
import { offerExploring } from "./controls/explore.js";
import { listenToKeys } from "./controls/keys.js";
import { offerLanguages } from "./controls/language.js";
import { offerOffline } from "./controls/offline.js";
import { offerPages } from "./controls/pages.js";
import { offerPanels } from "./controls/panels.js";
import { listenToPointer } from "./controls/pointer.js";
import { offerPreferences } from "./controls/preferences.js";
import { offerSharing } from "./controls/share.js";
import { showStatus } from "./controls/status.js";
import { offerWatching } from "./controls/watch.js";
import { isEmbedded } from "./host/host.js";
import { acceptFiles } from "./input/drop.js";
import { followLinks } from "./input/links.js";
import { offerNewMaze } from "./input/new-maze.js";
import { acceptShared } from "./input/shared.js";
import { offerTyping } from "./input/typing.js";
import { showWelcome } from "./input/welcome.js";
import { keepWork } from "./keep/index.js";
import { offerPlaying } from "./play/panel.js";
import { startCamera } from "./view/camera.js";
import { startCanvas } from "./view/canvas.js";
import { startOverview } from "./view/overview.js";
import { offerPrinting } from "./view/print.js";

startPython();
guardPresses();
startSurveying();
offerPreferences();
offerLanguages();
showWelcome();

startCamera();
startCanvas();
startOverview();
showStatus();

listenToKeys();
listenToPointer();
offerEnds();
offerPanels();
offerPages();
offerEditing();
offerDownloads();
offerPrinting();
offerSharing();
offerEmbedding();
offerExploring();
offerPlaying();
offerWatching();
offerChecking();
offerNewMaze();
offerTyping();
offerOffline();

if (!isEmbedded) keepWork(); // A frame must not show, replace or forget the visitor's own work.
acceptFiles();
followLinks();
acceptShared();
