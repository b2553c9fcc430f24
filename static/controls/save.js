/** Hands a file to the browser's downloads. */

import { create } from "../app/dom.js";

/** Long enough for any browser to have begun the download. */
const KEPT_MS = 60000;

/** @param {import("../app/types.js").Source} source */
export const stemOf = ({ name }) => name.replace(/\.\w+$/, "") || "maze";

/** @param {BlobPart} bytes @param {string} name @param {string} type */
export function save(bytes, name, type) {
  const url = URL.createObjectURL(new Blob([bytes], { type }));
  create("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), KEPT_MS);
}
