/** Drop anywhere, paste anywhere, or choose a file. */

import { all, closeMenus, input } from "../app/dom.js";
import { complain, open } from "../app/jobs.js";
import { note } from "../controls/notes.js";
import { openLink } from "./links.js";

const ELSEWHERE =
  "That is a web address, and mazefill fetches nothing from other sites. Save the picture or copy the image itself, " +
  "then drop or paste it here.";

export function acceptFiles() {
  const picker = input("file");
  picker.onchange = () => {
    takeFiles([...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be chosen again
  };
  for (const chooser of all(".choose, .photograph")) {
    chooser.onclick = () => {
      const camera = chooser.matches(".photograph");
      picker.accept = camera ? "image/*" : "";
      if (camera) picker.setAttribute("capture", "environment");
      else picker.removeAttribute("capture");
      closeMenus();
      picker.click();
    };
  }

  const cue = (/** @type {boolean} */ shown) => document.body.classList.toggle("dropping", shown);
  window.addEventListener("dragover", (event) => {
    event.preventDefault();
    cue(true);
  });
  window.addEventListener("dragleave", (event) => cue(event.relatedTarget !== null));
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    cue(false);
    if (event.dataTransfer) take(event.dataTransfer);
  });
  window.addEventListener("paste", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input[type=number], #link");
    if (event.clipboardData && !typing) take(event.clipboardData);
  });
}

/** @param {DataTransfer} data */
function take(data) {
  closeMenus();
  const entries = [...data.items].filter(({ kind }) => kind === "file");
  const files = entries
    .filter((item) => !item.webkitGetAsEntry()?.isDirectory)
    .flatMap((item) => item.getAsFile() ?? []);
  const text = data.getData("text/plain");
  // A spreadsheet offers copied cells both as text and as a picture of them. The text is exact.
  const cells = /^[01\s]+$/.test(text) && text.includes("\t");
  if (files.length && !cells) return takeFiles(files);
  if (entries.length && !cells) return complain("That is a folder. Open it, and drop one picture from inside.");

  const embedded = `${data.getData("text/html")} ${text}`.match(/data:image\/[\w.+-]+;base64,([\w+/=]+)/);
  const address = (data.getData("text/uri-list") || text).trim();
  if (embedded) return takeEmbedded(embedded[1]);
  if (/^(https?|file|blob|data):\S+$/i.test(address)) return openLink(address) || complain(ELSEWHERE);
  if (text.trim()) return open({ name: "Pasted maze", blob: new Blob([text]), pasted: true });
  return complain("That holds neither a picture nor text. Drop a picture of a maze, or a matrix.");
}

/** @param {string} base64 a picture that another page held in its own markup */
function takeEmbedded(base64) {
  try {
    open({ name: "Pasted maze", blob: new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]) });
  } catch {
    complain("That picture arrived damaged. Save it as a file, then drop the file here.");
  }
}

/** @param {File[]} files */
function takeFiles(files) {
  const file = files.find(({ type }) => type.startsWith("image/")) ?? files[0];
  if (!file) return;
  if (files.length > 1) note(`One maze at a time: of ${files.length} files, this is ${file.name}.`);
  open({ name: file.name, blob: file });
}
