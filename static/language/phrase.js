/**
 * Something to say, not yet in any language. It is plain data, so it can be kept in the store or come from the worker,
 * and it is put into the user's language only when it is written to the page. See docs/languages.md.
 */

/** @typedef {{ key: string, values?: Record<string, Words | number | boolean> }} Phrase */
/** @typedef {Phrase | string} Words a string, such as the name of a file, is shown as it is */

/**
 * The template `key` of the catalogues, with `values` for its placeholders.
 * @param {string} key
 * @param {Phrase["values"]} [values]
 * @returns {Phrase}
 */
export const t = (key, values) => ({ key, values });

/** One sentence after another, leaving out any that are empty. @param {...Words} parts @returns {Words} */
export function sentences(...parts) {
  const [opening = "", ...others] = parts.filter(Boolean);
  return others.reduce((first, second) => t("join.sentences", { first, second }), opening);
}
