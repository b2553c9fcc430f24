/** Python has no fonts here, so text beyond ASCII goes into a PDF with a picture of itself, which the browser draws. */

import { contextOf, create } from "../app/dom.js";

/** In pixels: the width that every browser allows a canvas. */
const WIDEST = 16000;

/**
 * `text` as rows of 0 and 1, or null if it needs no picture.
 * @param {string} text
 * @param {number} size of the font, in pixels
 */
export function letteringOf(text, size) {
  if (/^[ -~]*$/.test(text)) return null;
  const surface = create("canvas", { lang: document.documentElement.lang });
  const context = contextOf(surface);
  const look = { font: `bold ${size}px sans-serif`, textBaseline: "middle", textAlign: "left" };
  const width = Math.min(Math.ceil(Object.assign(context, look).measureText(text).width), WIDEST) + size;
  const height = 2 * size;
  Object.assign(surface, { width, height });
  // Between these two marks, text runs in the direction of its first letter.
  Object.assign(context, look).fillText(`\u2068${text}\u2069`, size / 2, height / 2, WIDEST);
  const { data } = context.getImageData(0, 0, width, height);
  const digits = Uint8Array.from({ length: width * height }, (_, i) => 48 + (data[4 * i + 3] >> 7));
  const rows = new TextDecoder().decode(digits);
  return Array.from({ length: height }, (_, row) => rows.slice(row * width, (row + 1) * width));
}
