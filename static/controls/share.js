/** The Share menu: a link that holds the maze, or the file where a link will not do. */

import { button, closeMenus, element, input } from "../app/dom.js";
import { workWith } from "../app/jobs.js";
import { state, watch } from "../app/store.js";
import { hasHost } from "../host/host.js";
import { addressOf, showAddress } from "../input/links.js";
import { sentences, t } from "../language/phrase.js";
import { write } from "../language/write.js";
import { download } from "./download.js";

/** @import { Words } from "../language/phrase.js" */

/** @typedef {{ text?: string, safe?: boolean, coarsened?: boolean, refusal?: Words }} Link */

const NO_HOST = t("share.no-host");
const LONG = t("share.long");
const LOCAL = t("share.local");
const COARSE = t("share.coarse");

export const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const asPuzzle = input("as-puzzle");

/** @param {Words} text @param {{ address?: string, file?: boolean }} [offer] */
export function tell(text, { address = "", file = false } = {}) {
  write(element("share-result"), text);
  Object.assign(input("link"), { value: address, hidden: !address });
  button("share-file").hidden = !file;
}

/** The link that the box asks for when the link is ready. @returns {Promise<Link | undefined>} */
export async function makeLink() {
  const puzzle = asPuzzle.checked;
  const link = await workWith(t("stage.link"), (python, request) => python.call("link", request, puzzle));
  return link && puzzle !== asPuzzle.checked ? makeLink() : link;
}

/**
 * Safari lets a page write only within the user's gesture, so the write begins before the text is known.
 * @param {Promise<string>} text
 */
export async function copy(text) {
  if (!window.ClipboardItem) return navigator.clipboard.writeText(await text);
  const blob = text.then((known) => new Blob([known], { type: "text/plain" }));
  blob.catch(() => {}); // the write fails in its turn
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

async function copyLink() {
  if (!hasHost) return tell(NO_HOST, { file: true });
  const making = makeLink();
  const text = making.then((link) => (link?.text ? addressOf(link.text) : Promise.reject(new Error("No link"))));
  const [, written] = await Promise.allSettled([text, copy(text)]);
  const link = await making;
  if (!link) return closeMenus();
  if (!link.text) return tell(link.refusal ?? "", { file: true });

  const address = await text;
  showAddress(address);
  const coarse = link.coarsened ? COARSE : "";
  if (written.status === "fulfilled") {
    const warning = link.safe ? isLocal && LOCAL : LONG;
    return tell(sentences(warning || t("share.copied"), coarse), { address, file: Boolean(warning) });
  }
  tell(sentences(t("share.not-copied"), coarse), { address });
  return input("link").select();
}

export function offerSharing() {
  button("copy-link").onclick = copyLink;
  button("share-file").onclick = () =>
    state.grid?.hasCells ? download("txt", asPuzzle.checked) : download("png", true, true);
  watch(["answer", "grid"], () => {
    button("copy-link").disabled = !state.answer || !state.grid;
    tell("");
  });

  // A hidden route ticks the box, and the user's own tick outlasts that.
  let wanted = false;
  asPuzzle.onchange = () => {
    wanted = asPuzzle.checked;
    tell("");
  };
  watch(["reveal", "answer"], () => {
    const puzzle = wanted || state.reveal < 1;
    if (puzzle !== asPuzzle.checked) tell("");
    asPuzzle.checked = puzzle;
  });
}
