/**
 * Warming up while the visitor looks for a file. A browser compiles each function of Python and numpy when it is first
 * called, and again, better, once it has been called often. So a first maze takes about twice as long as a second.
 */

/** Small, since a call cannot be interrupted: a clean grid, and a photo for the reader of pictures. */
const REHEARSED = ["samples/large.png", "samples/photo-thumb.jpg"];
/** The first page of the open file, with no edits. */
const BLANK = "{}";
/** Long enough for a maze that waited for Python to be asked for, and for one call to follow another. */
const LULL_MS = 300;

let begun = 0;
let ended = 0;

/**
 * Do work that somebody waits for. It ends the warming up.
 * @template T
 * @param {() => Promise<T>} work
 */
export function busy(work) {
  begun++;
  return work().finally(() => ended++);
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Solve a few samples, unless real work comes. Settles once there is nothing to do.
 * @param {import("../host/assets").Assets} assets
 * @param {(method: string, ...values: unknown[]) => { error?: string }} call
 */
export async function warmUp(assets, call) {
  await pause(LULL_MS);
  await rehearse(assets, call).catch(console.warn); // Without it the first maze is only slower.
  for (let before = 0; before !== begun || ended !== begun; await pause(LULL_MS)) before = begun;
}

/** @type {typeof warmUp} */
async function rehearse(assets, call) {
  for (const name of REHEARSED) {
    if (begun) return;
    const sample = new Uint8Array(await (await fetch(assets[name].url)).arrayBuffer());
    /** @type {[string, ...unknown[]][]} */
    const steps = [
      ["open_file", "shown", sample],
      ["picture", BLANK],
      ["solve", BLANK],
    ];
    for (const step of steps) {
      if (begun) return;
      if (call(...step).error) break; // as on a site without Pillow
      await pause(0);
    }
  }
}
