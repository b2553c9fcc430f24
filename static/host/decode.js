/** The browser's decoder: for a first look at any picture, and for the formats that Python does not read. */

import { contextOf, create } from "../app/dom.js";
import { Refusal } from "../app/errors.js";
import { MAX_FILE_BYTES, MAX_PIXELS } from "../app/limits.js";
import { t } from "../language/phrase.js";
import { loadImage } from "./image.js";
import { readSvg } from "./svg.js";

/** @import { Point } from "../app/types.js" */

const PREVIEW_SIDE = 2048;
/** Decoding for a preview takes 4 bytes a pixel. Above this many pixels, that memory is better left to Python. */
const MAX_PREVIEW_PIXELS = 50e6;
const DAMAGED = t("file.damaged");

/**
 * Refuse a file that is past the page's limits. Otherwise give its size and a small rendering, if it is a picture.
 * @param {Blob} blob
 */
export async function preview(blob) {
  if (blob.size > MAX_FILE_BYTES) {
    throw new Refusal(t("file.too-heavy", { limit: MAX_FILE_BYTES / 1e6, size: Math.ceil(blob.size / 1e6) }));
  }
  // Safari would show a PDF's first page as a picture, at a size of its own.
  const header = (await blob.slice(0, 1024).text().catch(String)).includes("%PDF-") ? null : await measure(blob);
  if (!header) return null;
  const [width, height] = header.size;
  if (width * height > MAX_PIXELS) {
    throw new Refusal(t("file.too-large", { limit: MAX_PIXELS / 1e6, width, height }));
  }
  const scale = Math.min(1, PREVIEW_SIDE / Math.max(width, height));
  const resize = { resizeWidth: Math.ceil(width * scale), resizeHeight: Math.ceil(height * scale) };
  const small = width * height <= MAX_PREVIEW_PIXELS;
  const rendering = small ? render(blob, header, { ...resize, resizeQuality: "medium" }) : Promise.resolve(null);
  return { size: header.size, rendering };
}

/**
 * A file on disk can change or move, and a fresh worker must find the same bytes.
 * @param {Blob} blob
 */
export async function copyToMemory(blob) {
  try {
    return blob instanceof File ? new Blob([await blob.arrayBuffer()]) : blob;
  } catch {
    throw new Refusal(t("file.unreadable"));
  }
}

/**
 * The whole picture with its levels unchanged, or null if the browser does not know its format.
 * @param {Blob} blob
 */
export async function decode(blob) {
  const header = await measure(blob);
  if (!header) return null;
  const bitmap = await render(blob, header, { colorSpaceConversion: "none", premultiplyAlpha: "none" });
  if (bitmap) return bitmap;
  throw new Refusal(DAMAGED);
}

/**
 * @param {Blob} blob
 * @returns {Promise<{ size: Point, svg: HTMLImageElement | null } | null>}
 */
async function measure(blob) {
  const drawing = await readSvg(blob);
  if (drawing) return drawing;
  const image = await loadImage(blob.slice(0, blob.size, "")); // known by its bytes, not by its name
  return image && { size: [image.width, image.height], svg: null };
}

/**
 * @param {Blob} blob
 * @param {{ size: Point, svg: HTMLImageElement | null }} header
 * @param {ImageBitmapOptions} options
 */
async function render(blob, { size, svg }, options) {
  try {
    if (!svg) return await createImageBitmap(blob, options);
    const sheet = create("canvas", { width: size[0], height: size[1] });
    contextOf(sheet).drawImage(svg, 0, 0, ...size);
    return await createImageBitmap(sheet, options);
  } catch {
    return null;
  }
}
