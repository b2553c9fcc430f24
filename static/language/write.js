/** Writes words to the page in the user's language, and writes them again when that changes. */

import { catalogues, ENGLISH, LANGUAGE_EVENT } from "./choice.js";
import { formatterFor } from "./format.js";

/** @import { Words } from "./phrase.js" */
/** @typedef {"textContent" | "ariaLabel" | "ariaValueText" | "title" | "alt"} Property */

/** What each element was last given. @type {WeakMap<Element, Partial<Record<Property, Words>>>} */
const written = new WeakMap();

function currentFormatter() {
  const { lang } = document.documentElement;
  return formatterFor(lang, { ...catalogues[ENGLISH], ...catalogues[lang] });
}
let format = currentFormatter();

/** The text of `words`, for what does not stay on the page. @param {Words} words */
export const textOf = (words) => format(words);

/**
 * Put `words` in an element's text, or in other `properties` of it. Text that is the same already is left alone, so that
 * a screen reader does not say it twice.
 * @template {Element} Target
 * @param {Target} target
 * @param {Words} words
 * @param {...Property} properties
 */
export function write(target, words, ...properties) {
  const text = format(words);
  for (const property of properties.length ? properties : ["textContent"]) {
    written.set(target, { ...written.get(target), [property]: words });
    if (Reflect.get(target, property) !== text) Reflect.set(target, property, text);
  }
  return target;
}

/**
 * The phrase for an English text that lives outside the catalogues, such as the title of a sample, or else that text.
 * @param {string} group the first part of its key
 * @param {string} english
 * @returns {Words}
 */
export function lookUp(group, english) {
  const entry = Object.entries(catalogues[ENGLISH]).find(
    ([key, text]) => text === english && key.startsWith(`${group}.`),
  );
  return entry ? { key: entry[0] } : english;
}

/** Call `listener` now, and after each change of language. @param {() => void} listener */
export function watchLanguage(listener) {
  document.addEventListener(LANGUAGE_EVENT, listener);
  listener();
}

document.addEventListener(LANGUAGE_EVENT, () => {
  format = currentFormatter();
  for (const target of document.querySelectorAll("*")) {
    for (const [property, words] of Object.entries(written.get(target) ?? {})) {
      Reflect.set(target, property, format(words));
    }
  }
});
