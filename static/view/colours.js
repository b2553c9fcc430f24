/** What is painted on a maze. Blue, amber and magenta stay apart in each kind of colour blindness. */

export const ROUTE = "#d81b60";
export const START = "#0072b2";
export const END = "#f0a000";
export const INK = "#1d1f27";
export const BLACK = "#000000";
export const PAPER = "#ffffff";
/** Cells that are wall to the solvers though nothing is drawn there: the outside, and the sides of wide corridors. */
export const UNWALKED = "#c4c7d1";

/**
 * A colour as one word of an ImageData.
 * @param {string} colour as #rrggbb
 * @param {number} [opacity]
 */
export function word(colour, opacity = 1) {
  const bytes = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, opacity * 255).buffer)[0];
}
