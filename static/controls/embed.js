/** The page in a frame of somebody else's page (?embed), and the code in Share that puts it there. */

import { button, closeMenus, element, input } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { hasHost, isEmbedded } from "../host/host.js";
import { addressOf } from "../input/links.js";
import { t } from "../language/phrase.js";
import { textOf, write } from "../language/write.js";
import { followFreeArea } from "../view/camera.js";
import { copy, isLocal, makeLink, tell } from "./share.js";

const COPIED = t("embed.copied");
const COPIED_LOCAL = t("embed.copied-local");
const NOT_COPIED = t("embed.not-copied");
const FRAME_TITLE = t("embed.title");
const SHOW_TOOLS = t("markup.show-tools");
const HIDE_TOOLS = t("embed.hide-tools");

const root = document.documentElement;

export function offerEmbedding() {
  const copier = button("copy-frame");
  copier.hidden = !hasHost;
  copier.onclick = copyFrameCode;
  watch(["answer", "grid"], () => {
    copier.disabled = !state.answer || !state.grid;
  });
  if (!isEmbedded) return;

  button("unfold").onclick = toggleTools;
  linkToFullPage();
  watch(["answer"], () => queueMicrotask(linkToFullPage)); // after input/links.js has brought the address up to date
  leaveScrollingToHost();
}

/** The <iframe> that shows the maze of a link. @param {string} link */
function frameCode(link) {
  const { origin, pathname, search, hash } = new URL(addressOf(link));
  const address = `${origin}${pathname}${search ? `${search}&amp;` : "?"}embed${hash}`;
  const look = 'width="640" height="480" style="max-width: 100%; border: 0"';
  return `<iframe src="${address}" title="${textOf(FRAME_TITLE)}" ${look} loading="lazy" allow="clipboard-write"></iframe>`;
}

async function copyFrameCode() {
  const making = makeLink();
  const code = making.then((link) => (link?.text ? frameCode(link.text) : Promise.reject(new Error("No link"))));
  const [, written] = await Promise.allSettled([code, copy(code)]);
  const link = await making;
  if (!link) return closeMenus();
  if (!link.text) return tell(link.refusal ?? "", { file: true });
  if (written.status === "fulfilled") return tell(isLocal ? COPIED_LOCAL : COPIED, { address: await code });
  tell(NOT_COPIED, { address: await code });
  return input("link").select();
}

/** An open panel only goes out of sight, so a game goes on with the whole frame for the maze. */
function toggleTools() {
  const unfolding = root.dataset.embed === "folded";
  const label = unfolding ? HIDE_TOOLS : SHOW_TOOLS;
  root.dataset.embed = unfolding ? "unfolded" : "folded";
  write(button("unfold"), label, "ariaLabel", "title").ariaExpanded = String(unfolding);
  followFreeArea();
}

function linkToFullPage() {
  const address = new URL(location.href);
  address.searchParams.delete("embed");
  element("full-page").setAttribute("href", address.href);
}

/** The wheel and a finger scroll the host page, except from a click in the frame until the next click outside it. */
function leaveScrollingToHost() {
  const engage = () => root.toggleAttribute("data-engaged", true);
  const first = { capture: true, passive: true };
  window.addEventListener("pointerdown", ({ pointerType }) => pointerType === "mouse" && engage(), first);
  window.addEventListener("click", engage, first); // A finger that comes down may be about to scroll.
  window.addEventListener("blur", () => root.removeAttribute("data-engaged"));
  for (const type of ["wheel", "touchstart"]) {
    window.addEventListener(type, (event) => root.hasAttribute("data-engaged") || event.stopPropagation(), first);
  }
}
