/** The page's nouns. Points are [x, y] in picture pixels, with [0, 0] the middle of the top left one. */

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box left, top, right and bottom; the last two exclusive */
/** @typedef {{ points: Point[], radius: number, wall: boolean }} Stroke */
/** @typedef {Stroke | { bridge: Point } | { doubt: Point, wall: boolean }} Fix a change to the walls */

/**
 * @typedef {object} Facts
 * @property {string} name
 * @property {boolean} [puzzle] its routes are hidden until the user asks
 * @property {boolean} [pasted]
 * @property {number} [pages] known once Python has opened it
 */
/** @typedef {Facts & ({ blob: Blob } | { link: string } | { recipe: object })} Source */

/**
 * Everything that the user has changed on one page. With the page, it is all that a fresh worker needs to give the
 * same answers. Mazes are numbered from 0, in reading order.
 * @typedef {object} Edits
 * @property {boolean | null} lightWalls
 * @property {number | null} threshold
 * @property {Box | null} crop
 * @property {string | null} wall the characters that are wall in a text maze
 * @property {Fix[]} fixes in the order in which they were made
 * @property {Record<number, Point[]>} ends by maze: both ends, or the start alone
 * @property {Record<number, Point[]>} hints by maze: the ends that helped to choose the reading, if any did
 */

/**
 * @typedef {object} Job
 * @property {Source[]} sources the open document: the files that came together
 * @property {Source} source
 * @property {number} page of `source`, from 1
 * @property {number | null} maze the one that the tools work on; null until Python has chosen
 * @property {Edits} edits of this page
 * @property {Record<string, Edits>} shelved of the pages that were turned away from
 */

/** @typedef {{ source: Source, page: number }} Sheet */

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
 * @property {number} maze
 * @property {Point[]} ends
 * @property {Edits["hints"]} hints
 * @property {Point[]} candidates
 * @property {Float32Array} route x, y, x, y, …
 * @property {Uint8Array} [reach] for each cell, 1 if the start reaches it and 2 if the end does
 * @property {string} [gridId]
 * @property {Grid} [grid] left out when the page has it already
 */

/**
 * What the user is in the middle of.
 * @typedef {{ ends?: Point[], stroke?: Stroke, crop?: Box, corner?: Point, doubt?: Point }} Draft
 */

/** @typedef {{ label: string, act: () => void }} Remedy */
/** @typedef {{ text: string, remedy?: Remedy, other?: Remedy }} Prompt */
/** @typedef {Prompt & { state: string }} Message */

/**
 * A picture point p is painted at (x + k (p.x + ½), y + k (p.y + ½)), in canvas pixels.
 * @typedef {{ k: number, x: number, y: number, width: number, height: number, density: number }} View
 */

export {};
