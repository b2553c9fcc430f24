/** Fills in a catalogue's templates. */

import { IntlMessageFormat } from "intl-messageformat";

/** @import { Words } from "./phrase.js" */

/**
 * Gives a function that puts words into the language `tag`.
 * @param {string} tag
 * @param {import("./choice.js").Catalogue} catalogue
 */
export function formatterFor(tag, catalogue) {
  /** @type {Record<string, IntlMessageFormat>} */
  const parsed = {};

  /** @param {Words} words @returns {string} */
  function format(words) {
    if (typeof words === "string") return words;
    const { key, values = {} } = words;
    parsed[key] ??= new IntlMessageFormat(catalogue[key] ?? key, tag, undefined, { ignoreTag: true });
    const filled = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "object" ? format(value) : value,
    ]);
    return String(parsed[key].format(Object.fromEntries(filled)));
  }
  return format;
}
