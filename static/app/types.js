/** The page's nouns. Points are [x, y] in picture pixels, with [0, 0] the middle of the top left one. */

/** @import { Words } from "../language/phrase.js" */

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box left, top, right and bottom; the last two exclusive */
/** @typedef {{ points: Point[], radius: number, wall: boolean }} Stroke */
/** @typedef {Stroke | { bridge: Point } | { doubt: Point, wall: boolean }} Fix a change to the walls; the last kind shuts or opens one place */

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
 * @property {Point[]} avoid places where the user says that the way does not go
 * @property {number[]} accepted the drafts that the user has taken for the route, by their `draftId`
 * @property {Record<number, Point[]>} ends by maze: both ends, or the start alone. Those of a maze that is cropped away have a negative number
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
 * @property {boolean} [seeking] the page is only the first, and not one that the user chose
 */

/**
 * A page of the open document.
 * @typedef {object} Sheet
 * @property {Source} source
 * @property {number} page
 * @property {number} mazes
 * @property {number} solved
 * @property {string} [edits] those with which it was solved, if it has been
 * @property {Words} [refusal] why it could not be read
 * @property {Level} [thumb]
 * @property {Uint8Array<ArrayBuffer>} [marks] what Python needs to put it in an answer key
 */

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
 * @property {boolean} hasCells whether its matrix as text shows the maze, and not only the middle lines of its corridors
 * @property {Point[]} bridges
 * @property {Point} [firstSquare] where walls and squares alternate, the column and the row of the first square
 * @property {Lines} [lines] the walls as pen strokes, where there is no picture of them
 * @property {boolean} [blocky] the cells are drawn as blocks, and the lines are only the rails of bridges
 */
/** @typedef {{ points: Float32Array, lengths: Int32Array, width: number, colour: string }} Lines polylines, end to end */

/**
 * The user's strokes as they are painted.
 * @typedef {object} Retouch
 * @property {(Stroke & { colour: string })[]} strokes
 * @property {number} fixes how many of the job's fixes they stand for
 * @property {[string, string]} tones the usual colours of wall and floor
 */

/**
 * What is painted of each maze of a page.
 * @typedef {object} Sketch
 * @property {Answer["status"]} status
 * @property {Box} box
 * @property {number} corridor
 * @property {string} colour of the route
 * @property {number} bridges how many it has
 * @property {Point[]} ends both, the start alone, or none
 * @property {Lines[]} badges the marks of its ends on paper
 * @property {Float32Array} route x, y, x, y, …
 * @property {Float32Array} draft a route that is not confirmed
 * @property {Uint8Array} [dips] for each step of the route, 1 if it is under a bridge
 */

/**
 * @typedef {object} Answer
 * @property {"solved" | "no-route" | "unsure" | "needs-ends" | "no-maze"} status
 * @property {Words} message
 * @property {number} maze
 * @property {Point[]} ends
 * @property {Edits["ends"]} given the user's ends, by the numbers that their mazes have now
 * @property {Edits["hints"]} hints
 * @property {Point[]} candidates
 * @property {Point[]} guess the likeliest start and end, where they are asked for
 * @property {Point[]} doubts where a wall may have been misread; with no way through, the thinnest barrier
 * @property {string} wall the characters of a text that were taken for wall
 * @property {string} otherWall those that might be instead
 * @property {boolean} wallInDoubt
 * @property {Float32Array} route x, y, x, y, …
 * @property {Float32Array} draft a route that is not confirmed
 * @property {number} [draftId]
 * @property {Uint8Array} [reach] for each cell, 1 if the start reaches it and 2 if the end does
 * @property {string} [gridId]
 */
/** @typedef {Omit<Answer, "route" | "draft" | "ends"> & { mazes: Sketch[], retouch: Retouch, grid?: Grid }} Reply without a known grid */

/**
 * What the user is in the middle of.
 * @typedef {object} Pending
 * @property {Point[]} [ends] those that have been tapped so far, or both while one is dragged
 * @property {boolean} [early] they were tapped while the picture was still being read
 * @property {Point[]} [avoid] none while the place where the route goes wrong is asked for, and then that place
 * @property {Stroke} [stroke]
 * @property {Box} [crop]
 * @property {Point} [corner]
 */

/** @typedef {{ label: Words, act: () => void }} Remedy */
/** @typedef {{ text: Words, remedy?: Remedy, other?: Remedy, more?: Remedy[] }} Prompt a sentence, and its buttons in their order */
/** @typedef {Prompt & { state: string }} Message */
/** @typedef {Prompt & { state?: string }} Notice an error, or news that leaves the state as the answer has it */

/**
 * A picture point p is painted at (x + k (p.x + ½), y + k (p.y + ½)), in canvas pixels.
 * @typedef {{ k: number, x: number, y: number, width: number, height: number, density: number }} View
 */

export {};
