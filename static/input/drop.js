/** Drop anywhere, paste anywhere, or choose files. */

import { all, closeDialogs, closeMenus, input } from "../app/dom.js";
import { complain, open } from "../app/jobs.js";
import { t } from "../language/phrase.js";
import { textOf } from "../language/write.js";
import { openLink } from "./links.js";

const ELSEWHERE = t("drop.address");
const NO_CLIPBOARD = t("drop.no-clipboard");

/** @param {boolean} camera whether to take a photo, and not to choose among the files */
export function pickFiles(camera) {
  const picker = input("file");
  Object.assign(picker, { accept: camera ? "image/*" : "", multiple: !camera });
  if (camera) picker.setAttribute("capture", "environment");
  else picker.removeAttribute("capture");
  closeMenus();
  picker.click();
}

export function acceptFiles() {
  const picker = input("file");
  picker.onchange = () => {
    takeFiles([...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be chosen again
  };
  for (const chooser of all(".choose, .photograph")) {
    chooser.onclick = () => pickFiles(chooser.matches(".photograph"));
  }
  for (const paster of all(".paste")) {
    paster.hidden = !navigator.clipboard?.read;
    paster.onclick = () => {
      closeMenus();
      takeClipboard().catch(() => complain(NO_CLIPBOARD));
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
  window.addEventListener("paste", ({ target, clipboardData }) => {
    const typing = target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
    if (clipboardData && !typing && !(target instanceof HTMLTextAreaElement)) take(clipboardData);
  });
}

/** @param {DataTransfer} data */
function take(data) {
  closeMenus();
  closeDialogs();
  const entries = [...data.items].filter(({ kind }) => kind === "file");
  const files = entries
    .filter((item) => !item.webkitGetAsEntry()?.isDirectory)
    .flatMap((item) => item.getAsFile() ?? []);
  if (entries.length && !files.length) complain(t("drop.folder"));
  else takeAny(files, data.getData("text/plain"), data.getData("text/html"), data.getData("text/uri-list"));
}

async function takeClipboard() {
  const items = await navigator.clipboard.read();
  const blobs = await Promise.all(items.flatMap((item) => item.types.map((type) => item.getType(type))));
  const text = async (/** @type {string} */ type) => (await blobs.find((blob) => blob.type === type)?.text()) ?? "";
  const picture = blobs.find(({ type }) => type.startsWith("image/"));
  const files = picture ? [new File([picture], textOf(t("name.pasted")))] : [];
  takeAny(files, await text("text/plain"), await text("text/html"), await text("text/uri-list"));
}

/** The best of the forms in which one thing is offered. @type {(files: File[], ...texts: string[]) => void} */
function takeAny(files, text, html, addresses) {
  // A spreadsheet offers copied cells both as text and as a picture of them. The text is exact.
  const cells = /^[01\s]+$/.test(text) && text.includes("\t");
  if (files.length && !cells) return takeFiles(files);

  const embedded = `${html} ${text}`.match(/data:image\/[\w.+-]+;base64,([\w+/=]+)/);
  const address = (addresses || text).trim();
  if (embedded) return takeEmbedded(embedded[1]);
  if (/^(https?|file|blob|data):\S+$/i.test(address)) return void (openLink(address) || complain(ELSEWHERE));
  if (text.trim()) return void open({ name: textOf(t("name.pasted")), blob: new Blob([text]), pasted: true });
  return complain(t("drop.nothing"));
}

/** @param {string} base64 a picture that another page held in its own markup */
function takeEmbedded(base64) {
  try {
    open({
      name: textOf(t("name.pasted")),
      blob: new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]),
    });
  } catch {
    complain(t("drop.damaged"));
  }
}

/** @param {File[]} files */
export function takeFiles(files) {
  if (files.length) open(...files.map((file) => ({ name: file.name, blob: file })));
}
