/** Mazes that arrive in the fragment of an address. */

import { open } from "../app/jobs.js";
import { state, watch } from "../app/store.js";

/** @import { Job } from "../app/types.js" */

const PREFIX = "#maze=";

/** @type {Job | null} the job that the address bar stands for */
let linked = null;

/**
 * Open the maze in `address`. Tells whether there was one.
 * @param {string} address
 */
export function openLink(address) {
  const at = address.indexOf(PREFIX);
  if (at >= 0) open({ name: "Shared maze", link: address.slice(at + PREFIX.length) });
  return at >= 0;
}

/** @param {string} text */
export const addressOf = (text) => location.href.split("#")[0] + PREFIX + text;

/** @param {string} address a link to the current job */
export function showAddress(address) {
  linked = state.opening ?? state.job;
  history.replaceState(null, "", address);
}

export function followLinks() {
  const follow = () => {
    const address = location.href;
    if (openLink(address)) showAddress(address);
  };
  window.addEventListener("hashchange", follow);
  follow();

  // Once the maze has changed, a reload must not bring the linked one back as if it were current.
  watch(["answer"], () => {
    if (linked && state.answer && state.job !== linked) {
      linked = null;
      history.replaceState(null, "", location.href.split("#")[0]);
    }
  });
}
