/** The Share menu: a link that holds the maze, or the file where a link will not do. */

import { button, closeMenus, element, input } from "../app/dom.js";
import { workWith } from "../app/jobs.js";
import { state, watch } from "../app/store.js";
import { hasHost } from "../host/host.js";
import { addressOf, showAddress } from "../input/links.js";
import { download } from "./download.js";

const NO_HOST =
  "A link needs a host, and this copy of mazefill is a file on your device. Send the maze as a file, or share it " +
  "from a hosted copy.";
const LONG = "Link copied, but it is so long that some chat programs will cut it short. The file is safer.";
const LOCAL = "Link copied. It works only on this computer, which is serving the page. To others, send the file.";

const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @param {string} text @param {{ address?: string, file?: boolean }} [offer] */
function tell(text, { address = "", file = false } = {}) {
  element("share-result").textContent = text;
  Object.assign(input("link"), { value: address, hidden: !address });
  button("share-file").hidden = !file;
}

async function copyLink() {
  if (!hasHost) return tell(NO_HOST, { file: true });
  const puzzle = input("as-puzzle").checked;
  const link = await workWith("Making the link", (python, request) => python.call("link", request, puzzle));
  if (!link) return closeMenus();
  if (!link.text) return tell(link.refusal ?? "", { file: true });

  const address = addressOf(link.text);
  showAddress(address);
  try {
    await navigator.clipboard.writeText(address);
    const warning = link.safe ? isLocal && LOCAL : LONG;
    return tell(warning || "Link copied.", { address, file: Boolean(warning) });
  } catch {
    tell("The browser would not copy the link. Here it is, selected for you to copy.", { address });
    return input("link").select();
  }
}

export function offerSharing() {
  button("copy-link").onclick = copyLink;
  button("share-file").onclick = () => download("txt");
  input("as-puzzle").onchange = () => tell("");
  watch(["answer", "grid"], () => {
    button("copy-link").disabled = !state.answer || !state.grid;
    tell("");
  });
}
