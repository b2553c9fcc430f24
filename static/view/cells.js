/** Paints one value for each cell of the matrix, at a cost that depends on the canvas and not on the maze. */

import { contextOf, create } from "../app/dom.js";
import { INK, PAPER } from "./colours.js";

/** @import { Grid, View } from "../app/types.js" */

/** The least size of a cell, in CSS pixels, that has room for its 0 or 1. */
const DIGIT_ROOM = 16;

const scratch = create("canvas");
let memory = new Uint32Array(0);

/**
 * Along one axis, the cell under each canvas pixel that the matrix covers, and the next cell if it is there too.
 * @param {Float64Array} edges
 * @param {number} offset
 * @param {number} k
 * @param {number} room
 */
function underPixels(edges, offset, k, room) {
  const count = edges.length - 1;
  const at = (/** @type {number} */ edge) => offset + k * (edges[edge] + 0.5);
  const first = Math.max(0, Math.round(at(0)));
  const length = Math.max(0, Math.min(room, Math.round(at(count))) - first);
  const [near, far] = [new Int32Array(length), new Int32Array(length)];
  for (let i = 0, cell = 0; i < length; i++) {
    while (cell + 1 < count && at(cell + 1) <= first + i + 0.5) cell++;
    near[i] = cell;
    // A cell that holds no pixel's middle would vanish, so it shares the pixel of the cell before it.
    far[i] = cell + 1 < count && at(cell + 2) <= first + i + 1.5 ? cell + 1 : cell;
  }
  return { first, length, near, far };
}

/**
 * Where cells share a pixel, a solid layer takes their mean and a tint takes the most opaque.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Grid} grid
 * @param {Uint8Array | Uint16Array} values
 * @param {Uint32Array} palette the colour of each value
 * @param {"solid" | "tint"} style
 */
export function paintCells(context, view, grid, values, palette, style) {
  const x = underPixels(grid.xs, view.x, view.k, view.width);
  const y = underPixels(grid.ys, view.y, view.k, view.height);
  const [width, height, columns] = [x.length, y.length, grid.xs.length - 1];
  if (!width || !height) return;
  if (memory.length < width * height) memory = new Uint32Array(width * height);
  const [words, near, far, solid] = [memory, x.near, x.far, style === "solid"];

  for (let row = 0, out = 0; row < height; row++, out += width) {
    if (row && y.near[row] === y.near[row - 1] && y.far[row] === y.far[row - 1]) {
      words.copyWithin(out, out - width, out);
      continue;
    }
    const [upper, lower] = [y.near[row] * columns, y.far[row] * columns];
    for (let i = 0; i < width; i++) {
      const a = palette[values[upper + near[i]]];
      const b = palette[values[upper + far[i]]];
      const c = palette[values[lower + near[i]]];
      const d = palette[values[lower + far[i]]];
      words[out + i] = solid ? mean(mean(a, b), mean(c, d)) : Math.max(a, b, c, d);
    }
  }
  if (scratch.width < width || scratch.height < height)
    Object.assign(scratch, { width: view.width, height: view.height });
  contextOf(scratch).putImageData(
    new ImageData(new Uint8ClampedArray(words.buffer, 0, width * height * 4), width),
    0,
    0,
  );
  context.drawImage(scratch, 0, 0, width, height, x.first, y.first, width, height);
}

/** The mean of two colours, in all four bytes at once. @param {number} a @param {number} b */
const mean = (a, b) => (a & b) + (((a ^ b) & 0xfefefefe) >>> 1);

/**
 * Write 1 in each wall and 0 in each floor cell, if there is room.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Grid} grid
 */
export function paintDigits(context, view, grid) {
  const room = grid.finest * view.k;
  if (room < DIGIT_ROOM * view.density) return;
  const columns = new Set(underPixels(grid.xs, view.x, view.k, view.width).near);
  const rows = new Set(underPixels(grid.ys, view.y, view.k, view.height).near);
  context.font = `${Math.min(room * 0.65, 30 * view.density)}px ui-monospace, monospace`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const row of rows) {
    const y = view.y + (view.k * (grid.ys[row] + grid.ys[row + 1] + 1)) / 2;
    for (const column of columns) {
      const cell = grid.cells[row * (grid.xs.length - 1) + column];
      context.fillStyle = cell === 2 ? PAPER : INK;
      context.fillText(cell ? "1" : "0", view.x + (view.k * (grid.xs[column] + grid.xs[column + 1] + 1)) / 2, y);
    }
  }
}
