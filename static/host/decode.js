/** The browser's decoder: for a first look at any picture, and for the formats that Python does not read. */

import { contextOf, create } from "../app/dom.js";
import { Refusal } from "../app/errors.js";
import { MAX_FILE_BYTES, MAX_PIXELS, PIXEL_LIMIT } from "../app/limits.js";

/** @import { Point } from "../app/types.js" */

/** An SVG is drawn with its longer side between these, in pixels, so that hairlines come out solid. */
const SVG_SIDES = { least: 1600, most: 4096 };
const PREVIEW_SIDE = 2048;
/** Decoding for a preview takes 4 bytes a pixel. Above this many pixels, that memory is better left to Python. */
const MAX_PREVIEW_PIXELS = 50e6;
const DAMAGED = "This picture is cut short or damaged. Save or download it again.";

/**
 * Refuse a file that is past the page's limits. Otherwise give its size and a small rendering, if it is a picture.
 * @param {Blob} blob
 */
export async function preview(blob) {
  if (blob.size > MAX_FILE_BYTES) {
    const limit = `The page reads files of up to ${MAX_FILE_BYTES / 1e6} MB`;
    throw new Refusal(`${limit}, and this one has ${Math.ceil(blob.size / 1e6)} MB. Try the command line.`);
  }
  const header = await measure(blob);
  if (!header) return null;
  const [width, height] = header.size;
  if (width * height > MAX_PIXELS) {
    throw new Refusal(`${PIXEL_LIMIT}, and this one is ${width} × ${height}. Shrink it, or try the command line.`);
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
export async function copied(blob) {
  try {
    return blob instanceof File ? new Blob([await blob.arrayBuffer()]) : blob;
  } catch {
    throw new Refusal("The file could not be read. It may be a folder, or have moved. Choose it again.");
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
  throw new Refusal(header.svg ? "This SVG embeds a web page, which cannot be read. Save it as a PNG." : DAMAGED);
}

/**
 * Loading an <img> reads the header but decodes no pixels. In an <img>, an SVG runs no script and fetches nothing.
 * @param {Blob} blob
 * @returns {Promise<{ size: Point, svg: HTMLImageElement | null } | null>}
 */
async function measure(blob) {
  const head = await blob.slice(0, 65536).text().catch(String);
  const svgTag = head.trimStart().startsWith("<") ? head.match(/<(?:\w+:)?svg\b[^>]*>/)?.[0] : undefined;
  const image = new Image();
  image.src = URL.createObjectURL(blob.slice(0, blob.size, svgTag ? "image/svg+xml" : ""));
  const loaded = await new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
  });
  URL.revokeObjectURL(image.src);
  if (!loaded && svgTag) throw new Refusal("This SVG is damaged or cut short. Save it again, or as a PNG.");
  if (!loaded) return null;
  return svgTag ? { size: svgSize(svgTag, image), svg: image } : { size: [image.width, image.height], svg: null };
}

/**
 * A whole multiple of the drawing's own units where possible, which keeps its lines on the pixel grid.
 * @param {string} tag
 * @param {HTMLImageElement} image
 * @returns {Point}
 */
function svgSize(tag, image) {
  const viewBox = tag.match(/\bviewBox\s*=\s*["']([^"']*)/)?.[1] ?? "";
  const [, , boxWidth, boxHeight] = viewBox
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  const boxed = boxWidth > 0 && boxHeight > 0 && Number.isFinite(boxWidth + boxHeight);
  const [width, height] = boxed ? [boxWidth, boxHeight] : [image.width || 300, image.height || 150];
  const side = Math.max(width, height);
  const scale = Math.min(Math.ceil(SVG_SIDES.least / side), SVG_SIDES.most / side);
  return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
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
    contextOf(sheet).getImageData(0, 0, 1, 1); // throws if the drawing embeds HTML that the browser will not give back
    return await createImageBitmap(sheet, options);
  } catch {
    return null;
  }
}
