/**
 * Turns an SVG as programs really write it into one that a browser draws whole, in proportion, on a readable canvas.
 *
 * It is changed as text and only ever loaded into an <img>, where it runs no script and fetches nothing.
 */

import { contextOf, create } from "../app/dom.js";
import { Refusal } from "../app/errors.js";
import { t } from "../language/phrase.js";
import { loadImage } from "./image.js";

/** @import { Point } from "../app/types.js" */
/** @typedef {{ name: string, attributes: Map<string, string>, before: string, after: string }} Root */

/** An SVG is drawn with its longer side between these, in pixels, so that hairlines come out solid. */
const SIDES = { least: 1600, most: 4096 };
/** @type {Record<string, number>} */
const PIXELS_PER = { "": 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 };
/** A drawing with no size is looked for in ever smaller squares round the origin. How far each reaches, in its own units. */
const SEARCHED = [65536, 16384, 4096, 1024, 256, 64];
const SEARCH_PIXELS = 1024;
const NAMESPACES = { xmlns: '"http://www.w3.org/2000/svg"', "xmlns:xlink": '"http://www.w3.org/1999/xlink"' };

/** Comments, the declaration of an encoding that no longer holds, and embedded HTML, which locks a canvas. */
const DROPPED = /<!--.*?(?:-->|$)|<\?xml[^>]*>|<((?:\w+:)?foreignObject)\b[^>]*?(?:\/>|>.*?(?:<\/\1\s*>|$))/gs;
const ROOT_TAG = /<((?:\w+:)?svg)\b([^>]*)>/;

/**
 * The drawing in `blob` with the size to draw it at, or null if it is no SVG.
 * @param {Blob} blob
 * @returns {Promise<{ size: Point, svg: HTMLImageElement } | null>}
 */
export async function readSvg(blob) {
  const head = await blob.slice(0, 65536).text().catch(String);
  if (!head.trimStart().startsWith("<") || !ROOT_TAG.test(head)) return null;
  const root = rootOf(await blob.text());
  const box = viewBox(root) ?? declaredBox(root) ?? (await inkBox(root));
  // A whole multiple of the drawing's own units where possible, which keeps its lines on the pixel grid.
  const side = Math.max(box[2], box[3]);
  const scale = Math.min(Math.ceil(SIDES.least / side), SIDES.most / side);
  const [width, height] = box.slice(2).map((length) => Math.max(1, Math.round(length * scale)));
  const tag = tagOf(root, { width, height, viewBox: box.join(" "), preserveAspectRatio: "none" });
  return { size: [width, height], svg: await load(root.before + tag + root.after) };
}

const damaged = () => new Refusal(t("file.damaged-svg"));

/** @param {string} source @returns {Root} */
function rootOf(source) {
  const text = source.replace(DROPPED, "").replaceAll("&nbsp;", " ");
  const found = ROOT_TAG.exec(text);
  if (!found) throw damaged();
  const attributes = new Map(Object.entries(NAMESPACES));
  for (const [, name, quoted] of found[2].matchAll(/\s([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')/g))
    attributes.set(name, quoted);
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  return { name: found[1], attributes, before, after: (found[2].endsWith("/") ? `</${found[1]}>` : "") + after };
}

/** @param {Root} root @param {Record<string, string | number>} changes */
function tagOf({ name, attributes }, changes) {
  const all = new Map(attributes);
  for (const [key, value] of Object.entries(changes)) all.set(key, `"${value}"`);
  return `<${name} ${[...all].map((pair) => pair.join("=")).join(" ")}>`;
}

/** @param {Root} root @param {string} name */
const valueIn = (root, name) => (root.attributes.get(name) ?? "").slice(1, -1).trim();

/** @param {number[]} box */
const sound = (box) => (box.length === 4 && box.every(Number.isFinite) && box[2] > 0 && box[3] > 0 ? box : null);

/** @param {Root} root */
const viewBox = (root) =>
  sound(
    valueIn(root, "viewBox")
      .split(/[\s,]+/)
      .map(Number),
  );

/** Percentages are no size. @param {Root} root */
function declaredBox(root) {
  const lengths = ["width", "height"].map((name) => {
    const [, number, unit] = valueIn(root, name).match(/^(.*\d)\.?([a-z]*)$/) ?? [];
    return Number(number) * PIXELS_PER[unit];
  });
  return sound([0, 0, ...lengths]);
}

/** Round all the ink, and the origin too. @param {Root} root */
async function inkBox(root) {
  // Inside a viewport of one unit, a backdrop of "100%" shrinks to nothing.
  const inner = tagOf(root, { width: 1, height: 1, overflow: "visible" }) + root.after;
  const context = contextOf(create("canvas", { width: SEARCH_PIXELS, height: SEARCH_PIXELS }));
  const middle = SEARCH_PIXELS / 2;
  let edges = [0, 0, 1, 1];
  for (const reach of SEARCHED) {
    const box = [-reach, -reach, 2 * reach, 2 * reach].join(" ");
    const outer = `<svg xmlns=${NAMESPACES.xmlns} width="${SEARCH_PIXELS}" height="${SEARCH_PIXELS}" viewBox="${box}">`;
    context.clearRect(0, 0, SEARCH_PIXELS, SEARCH_PIXELS);
    context.drawImage(await load(`${root.before}${outer}${inner}</svg>`), 0, 0);
    const { data } = context.getImageData(0, 0, SEARCH_PIXELS, SEARCH_PIXELS);
    let [left, top, right, bottom] = [middle, middle, middle + 1, middle + 1];
    for (let at = 0; at < SEARCH_PIXELS ** 2; at++) {
      if (data[4 * at + 3] <= 1) continue;
      const [x, y] = [at % SEARCH_PIXELS, Math.floor(at / SEARCH_PIXELS)];
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x + 1),
        Math.max(bottom, y + 1),
      ];
    }
    edges = [left, top, right, bottom].map((edge) => ((edge - middle) * reach) / middle);
    if (Math.max(...edges.map(Math.abs)) > reach / 4) break; // The next square would cut it.
  }
  const margin = Math.max(edges[2] - edges[0], edges[3] - edges[1]) / 100;
  const [left, top] = edges.slice(0, 2).map((edge) => (edge < 0 ? Math.floor(edge - margin) : 0));
  return [left, top, Math.ceil(edges[2] + margin) - left, Math.ceil(edges[3] + margin) - top];
}

/** @param {string} text */
async function load(text) {
  const image = await loadImage(new Blob([text], { type: "image/svg+xml" }));
  if (!image) throw damaged();
  return image;
}
