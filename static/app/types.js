/** The page's nouns. Points are [x, y] in picture pixels, with [0, 0] the middle of the top left one. */

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box left, top, right and bottom; the last two exclusive */
/** @typedef {{ points: Point[], radius: number, wall: boolean }} Stroke */
/** @typedef {{ columns: number, rows: number, seed: number, loops: number }} Recipe */
/** @typedef {{ name: string } & ({ blob: Blob } | { link: string } | { recipe: Recipe })} Source */

/**
 * Everything that the user has changed. With its source, it is all that a fresh worker needs to give the same answer.
 * @typedef {object} Edits
 * @property {string} method
 * @property {Point[]} ends both ends, or none to have them found
 * @property {Point[]} hints the ends that helped to choose the reading, if any did
 * @property {Stroke[]} strokes
 * @property {boolean | null} lightWalls
 * @property {number | null} threshold
 * @property {Box | null} crop
 */
/** @typedef {{ source: Source, edits: Edits }} Job */

/** @typedef {{ width: number, height: number, data: Uint8Array }} Level grey or RGB bytes, row by row */
/** @typedef {{ levels: Level[] } | { preview: ImageBitmap }} Picture */

/**
 * The matrix, and where it lies in the picture.
 * @typedef {object} Grid
 * @property {string} id
 * @property {Uint8Array} cells row by row: 0 floor, 1 wall only to the solvers, 2 wall as drawn
 * @property {Float64Array} xs the columns' edges
 * @property {Float64Array} ys the rows' edges
 * @property {number} corridor the usual width of a corridor
 * @property {number} finest the width of the narrow cells
 */

/**
 * @typedef {object} Answer
 * @property {"solved" | "no-route" | "needs-ends" | "no-maze"} status
 * @property {string} message
 * @property {Point[]} ends
 * @property {Point[]} hints
 * @property {Point[]} candidates
 * @property {Float32Array} route x, y, x, y, …
 * @property {Uint8Array} [reach] for each cell, 1 if the start reaches it and 2 if the end does
 * @property {string} [gridId]
 * @property {Grid} [grid] left out when the page has it already
 */

/**
 * @typedef {object} Replay
 * @property {Uint16Array} frames for each cell, the frame that fills it × 256 + the frame that puts it on the trail
 * @property {number} routeAfter the frame after which the route is drawn, in place of the trail
 */

/** @typedef {{ figures: [string, string][], highlights?: Uint8Array, present: number }} Check */

/**
 * What the user is in the middle of.
 * @typedef {{ ends?: Point[], stroke?: Stroke, crop?: Box, corner?: Point }} Draft
 */

/** @typedef {{ label: string, act: () => void }} Remedy */
/** @typedef {{ state: string, text: string, remedy?: Remedy }} Message */

/**
 * A picture point p is painted at (x + k (p.x + ½), y + k (p.y + ½)), in canvas pixels.
 * @typedef {{ k: number, x: number, y: number, width: number, height: number, density: number }} View
 */

export {};
