/** The ways in which work can fail. */

/** @import { Words } from "../language/phrase.js" */

/** A failure with words that are fit to show to the user. */
export class Failure extends Error {
  /** @param {Words} words */
  constructor(words) {
    super(JSON.stringify(words));
    this.words = words;
  }
}

/** The input or the edit cannot be used. The page goes back to what it showed before. */
export class Refusal extends Failure {}

/** Python does not know the file's format, but the browser may. */
export class UnknownFormat extends Refusal {}

/** Python did not start, or stopped. The picture and the edits stay, to be tried again. */
export class Breakdown extends Failure {}

/** What to tell the user of anything that was thrown. @param {unknown} error @returns {Words} */
export const wordsOf = (error) => (error instanceof Failure ? error.words : /** @type {Error} */ (error).message);
