/** Reading pixels out of a canvas, in the worker. */

/** The side of the pieces read at a time, in pixels. Some browsers hold no canvas larger than 4096 × 4096. */
const PIECE = 2048;
/** Fingerprint protection that nudges a level or two leaves a maze readable. Anything more does not. */
const TOLERANCE = 3;

/** @param {number} width @param {number} height */
function scratch(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new RangeError("No memory for a canvas");
  return context;
}

/** Whether a known pattern comes back from a canvas as it went in. */
export function canReadPixels() {
  const pattern = Uint8ClampedArray.from({ length: 16 * 16 * 4 }, (_, i) => (i % 4 === 3 ? 255 : (i * 37) % 256));
  const context = scratch(16, 16);
  context.putImageData(new ImageData(pattern, 16), 0, 0);
  return context.getImageData(0, 0, 16, 16).data.every((level, i) => Math.abs(level - pattern[i]) <= TOLERANCE);
}

/**
 * Copy `bitmap` into `rgba`, row by row.
 * @param {ImageBitmap} bitmap
 * @param {Uint8Array} rgba
 */
export function readPixels(bitmap, rgba) {
  const context = scratch(Math.min(bitmap.width, PIECE), Math.min(bitmap.height, PIECE));
  context.globalCompositeOperation = "copy";
  for (let top = 0; top < bitmap.height; top += PIECE) {
    for (let left = 0; left < bitmap.width; left += PIECE) {
      const width = Math.min(PIECE, bitmap.width - left);
      const height = Math.min(PIECE, bitmap.height - top);
      context.drawImage(bitmap, left, top, width, height, 0, 0, width, height);
      const { data } = context.getImageData(0, 0, width, height);
      for (let row = 0; row < height; row++) {
        rgba.set(data.subarray(row * width * 4, (row + 1) * width * 4), ((top + row) * bitmap.width + left) * 4);
      }
    }
  }
}
