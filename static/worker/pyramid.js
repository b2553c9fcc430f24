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
  const row = width * channels;
  for (let y = 0; y < height; y += 2) {
    const down = y + 1 < height ? row : 0;
    for (let channel = 0; channel < channels; channel++) {
      let at = y * row + channel;
      let out = (y >> 1) * half.width * channels + channel;
      for (let pairs = width >> 1; pairs > 0; pairs--, at += 2 * channels, out += channels) {
        means[out] = (data[at] + data[at + channels] + data[at + down] + data[at + down + channels] + 2) >> 2;
      }
      if (width % 2) means[out] = (data[at] + data[at + down] + 1) >> 1;
    }
  }
  return { ...half, data: means };
}
