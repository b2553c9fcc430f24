/** Paints a picture of any size from tiles, which are cut from its pyramid as they come into view. */

import { clamp, contextOf, create } from "../app/dom.js";

/** @import { Level, Picture, Point, View } from "../app/types.js" */

const TILE = 512;
/** A 4K screen shows up to 150 tiles, of 1 MB each. */
const MAX_TILES = 200;
/** From this many canvas pixels to a picture pixel, pixels are painted as sharp squares. */
const CRISP_FROM = 3;

/** @type {Map<string, HTMLCanvasElement>} least recently used first */
const tiles = new Map();
/** @type {WeakRef<Picture> | null} */
let tiled = null;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Picture} picture
 * @param {Point} size
 */
export function paintPicture(context, view, picture, size) {
  if (tiled?.deref() !== picture) {
    keepTiles(0);
    tiled = new WeakRef(picture);
  }
  context.imageSmoothingEnabled = view.k < CRISP_FROM && !Number.isInteger(view.k);
  if ("preview" in picture) {
    context.drawImage(picture.preview, view.x, view.y, size[0] * view.k, size[1] * view.k);
    return;
  }
  const stretch = Math.round(size[0] / picture.levels[0].width); // a large JPEG is decoded smaller than it is
  const depth = clamp(Math.floor(-Math.log2(view.k * stretch)), 0, picture.levels.length - 1);
  const level = picture.levels[depth];
  const k = view.k * stretch * 2 ** depth;
  for (const y of spans(view.y, k, level.height, view.height)) {
    for (const x of spans(view.x, k, level.width, view.width)) {
      const key = `${depth} ${x.tile} ${y.tile}`;
      const tile = tiles.get(key) ?? cut(level, x.tile, y.tile);
      tiles.delete(key);
      tiles.set(key, tile);
      context.drawImage(tile, x.from, y.from, x.count, y.count, x.at, y.at, x.length, y.length);
    }
  }
  keepTiles(MAX_TILES);
}

/**
 * Along one axis, the part of each tile that is in view and where it goes. Whole canvas pixels leave no seams.
 * @param {number} offset
 * @param {number} k
 * @param {number} pixels the level's extent
 * @param {number} room the canvas's extent
 */
function* spans(offset, k, pixels, room) {
  const last = Math.min(pixels, Math.ceil((room - offset) / k));
  for (let first = Math.max(0, Math.floor(-offset / k)); first < last; ) {
    const tile = first - (first % TILE);
    const next = Math.min(last, tile + TILE);
    const at = Math.round(offset + first * k);
    yield { tile, from: first - tile, count: next - first, at, length: Math.round(offset + next * k) - at };
    first = next;
  }
}

/** The tile of `level` at `left` and `top`. @param {Level} level */
export function imageOf({ width, height, data }, left = 0, top = 0) {
  const channels = data.length / (width * height);
  const next = channels === 1 ? 0 : 1; // grey gives its one byte three times
  const image = new ImageData(Math.min(TILE, width - left), Math.min(TILE, height - top));
  const words = new Uint32Array(image.data.buffer);
  for (let y = 0, out = 0; y < image.height; y++) {
    const end = out + image.width;
    for (let at = ((top + y) * width + left) * channels; out < end; at += channels) {
      words[out++] = data[at] | (data[at + next] << 8) | (data[at + 2 * next] << 16) | (255 << 24);
    }
  }
  return image;
}

/** @param {Level} level @param {number} left @param {number} top */
function cut(level, left, top) {
  const image = imageOf(level, left, top);
  const tile = create("canvas", { width: image.width, height: image.height });
  contextOf(tile).putImageData(image, 0, 0);
  return tile;
}

/** @param {number} count */
function keepTiles(count) {
  for (const [key, tile] of tiles) {
    if (tiles.size <= count) return;
    tile.width = 0; // frees its memory now
    tiles.delete(key);
  }
}
