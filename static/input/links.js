/** Mazes that arrive in the fragment of an address. */

import { open } from "../app/jobs.js";
import { state, watch } from "../app/store.js";
import { t } from "../language/phrase.js";
import { textOf } from "../language/write.js";

/** @import { Job } from "../app/types.js" */

const PREFIX = "#maze=";

/** @type {Job | null} the job that the address bar stands for */
let linked = null;
/** What was in view when a link came. A link that is refused stays in the address beside it, to be reloaded. */
let beneath = state.job;

/**
 * Open the maze in `address`. Tells whether there was one.
 * @param {string} address
 */
export function openLink(address) {
  const at = address.indexOf(PREFIX);
  if (at < 0) return false;
  const link = address.slice(at + PREFIX.length);
  const before = state.job;
  open({ name: textOf(t("name.shared")), link });
  showAddress(addressOf(link));
  beneath = before;
  return true;
}

/** @param {string} text */
export const addressOf = (text) => location.href.split("#")[0] + PREFIX + text;

/** @param {string} address a link to the current job */
export function showAddress(address) {
  [linked, beneath] = [state.opening ?? state.job, null];
  history.replaceState(null, "", address);
  window.dispatchEvent(new Event("addresschange")); // the browser has no event for this
}

export function followLinks() {
  window.addEventListener("hashchange", () => openLink(location.href));
  openLink(location.href);

  // Once the maze has changed, a reload must not bring the linked one back as if it were current.
  watch(["answer"], () => {
    if (!linked || !state.answer || state.job === beneath) return;
    beneath = null;
    if (state.job !== linked) {
      linked = null;
      history.replaceState(null, "", location.href.split("#")[0]);
    }
  });
}
