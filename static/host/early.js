// Runs before anything else in the built page, in any browser of the last ten years: so it is built for ES2015.

import { catalogues, chooseLanguage, ENGLISH } from "../language/choice.js";
import { translateMarkup } from "../language/markup.js";

const language = chooseLanguage();
document.documentElement.lang = language;

/** A template with no placeholders. @param {string} key */
const fixedText = (key) => catalogues[language][key] ?? catalogues[ENGLISH][key];

/** The last things that each of those three learned, of all that the page uses. */
const isRecent = () =>
  "CSS" in window &&
  CSS.supports("color", "light-dark(red, blue)") &&
  "popover" in HTMLElement.prototype &&
  "DecompressionStream" in window;

/** Show `message` in place of the page, as soon as that has been parsed. @param {string} message */
function refuse(message) {
  const replace = () => {
    document.implementation.createHTMLDocument("").adoptNode(document.body); // Its script then never runs.
    const body = document.documentElement.appendChild(document.createElement("body"));
    const words = body.appendChild(document.createElement("p"));
    words.textContent = message;
    words.setAttribute("role", "alert");
    words.style.cssText = "max-width: 32em; margin: 30vh auto auto; padding: 1em; font: 1.2em/1.5 sans-serif";
  };
  document.addEventListener("readystatechange", replace, { once: true });
}

if (!isRecent()) refuse(fixedText("browser.too-old"));
else if (!("WebAssembly" in window)) refuse(fixedText("browser.no-wasm"));
else translateMarkup();

// Some hosts serve a folder's page at /maze, and some redirect /maze/ to it. Its files are still under /maze/.
if (document.querySelector("script[data-folder]") && !/(\/|\/index|\.html?)$/i.test(location.pathname)) {
  history.replaceState(null, "", `${location.pathname}/${location.search}${location.hash}`);
}

// So that the first paint need not ask a link's recipient for a maze.
if (location.hash.startsWith("#maze=")) document.documentElement.dataset.arriving = "";

// So that a frame never shows the full page for a moment.
if (/[?&]embed(&|=|$)/.test(location.search)) document.documentElement.dataset.embed = "folded";
