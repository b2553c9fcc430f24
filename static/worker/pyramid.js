/** Ever smaller copies of a picture, so that any zoom is painted from about a screenful of pixels. */

/** @import { Level } from "../app/types.js" */

/** Small enough for the overview inset, in pixels. */
const SMALLEST_SIDE = 128;

/** @param {Level} picture */
export function pyramid(picture) {
  const levels = [picture];
  for (let level = picture; Math.max(level.width, level.height) > SMALLEST_SIDE; ) {
    level = halved(level);
    levels.push(level);
  }
  return levels;
}

/**
 * Each pixel is the mean of four. An odd last row or column counts twice.
 * @param {Level} level
 * @returns {Level}
 */
function halved({ width, height, data }) {
  const channels = data.length / (width * height);
  const half = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  const means = new Uint8Array(half.width * half.height * channels);
  let out = 0;
  for (let y = 0; y < height; y += 2) {
    const down = y + 1 < height ? width * channels : 0;
    for (let x = 0; x < width; x += 2) {
      const right = x + 1 < width ? channels : 0;
      const first = (y * width + x) * channels;
      for (let at = first; at < first + channels; at++) {
        means[out++] = (data[at] + data[at + right] + data[at + down] + data[at + down + right] + 2) >> 2;
      }
    }
  }
  return { ...half, data: means };
}
