// Runs before anything else in the built page, in any browser of the last ten years: so it is built for ES2015.

const TOO_OLD =
  "This browser is too old for mazefill, which needs Safari 17.5 (iOS 17.5), Chrome 123 or Firefox 125, or a later one. " +
  "Update it, or open this page in another.";
const NO_WASM =
  "mazefill needs WebAssembly, which is turned off in this browser. On an iPhone, an iPad or a Mac, exclude this " +
  "site from Lockdown Mode.";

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

if (!isRecent()) refuse(TOO_OLD);
else if (!("WebAssembly" in window)) refuse(NO_WASM);

// Some hosts serve a folder's page at /maze, and some redirect /maze/ to it. Its files are still under /maze/.
if (document.querySelector("script[data-folder]") && !/(\/|\/index|\.html?)$/i.test(location.pathname)) {
  history.replaceState(null, "", `${location.pathname}/${location.search}${location.hash}`);
}

// So that the first paint need not ask a link's recipient for a maze.
if (location.hash.startsWith("#maze=")) document.documentElement.dataset.arriving = "";

// So that a frame never shows the full page for a moment.
if (/[?&]embed(&|=|$)/.test(location.search)) document.documentElement.dataset.embed = "folded";
