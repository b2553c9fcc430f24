/** Which languages there are, and which of them the page speaks. host/early.js uses this too. */

import { settings } from "../app/settings.js";

/** @typedef {Record<string, string>} Catalogue ICU MessageFormat templates, by key */

export const ENGLISH = "en";
/** Sent to the document once <html lang> has changed. */
export const LANGUAGE_EVENT = "language";

/** By language tag. The build puts them at the top of the page. @type {Record<string, Catalogue>} */
export const catalogues = JSON.parse(document.getElementById("catalogues")?.textContent ?? "{}");

/** @param {string} tag such as "zh-CN" */
const primaryOf = (tag) => tag.toLowerCase().split(/[-_]/)[0];

/** The tag of the catalogue that serves the language `wanted`, if one does. @param {string} wanted */
export function catalogueFor(wanted) {
  const tags = Object.keys(catalogues);
  const exact = tags.find((tag) => tag.toLowerCase() === wanted.toLowerCase());
  return exact ?? tags.find((tag) => primaryOf(tag) === primaryOf(wanted));
}

export const languageInAddress = () => new URLSearchParams(location.search).get("lang") ?? "";

/** The address comes first, then Settings, then the browser. */
export function chooseLanguage() {
  const wishes = [languageInAddress(), settings.language, ...(navigator.languages ?? [navigator.language])];
  return wishes.map(catalogueFor).find(Boolean) ?? ENGLISH;
}
