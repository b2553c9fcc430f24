/** The ways in which work can fail. Each message is fit to show to the user. */

/** The input or the edit cannot be used. The page goes back to what it showed before. */
export class Refusal extends Error {}

/** Python does not know the file's format, but the browser may. */
export class UnknownFormat extends Refusal {}

/** Python did not start, or stopped. The picture and the edits stay, to be tried again. */
export class Breakdown extends Error {}
