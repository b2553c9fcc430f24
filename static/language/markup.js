/**
 * Translates the page's markup before it is first painted, and again when the language changes. The markup is written
 * in English, and each of its texts is found among the English catalogue's `markup.` entries.
 */

import { catalogues, ENGLISH, LANGUAGE_EVENT } from "./choice.js";

const ATTRIBUTES = ["aria-label", "title", "alt", "placeholder"];

/** Call this from the head, once <html lang> is set. */
export function translateMarkup() {
  const root = document.documentElement;
  root.toggleAttribute("data-translating", root.lang !== ENGLISH); // which hides the body
  // The build's table follows all that shows. In the single file it takes long to arrive, so it is not waited for.
  const parser = new MutationObserver(() => {
    if (!document.getElementById("build")) return;
    parser.disconnect();
    const texts = findTexts();
    const translate = () => {
      for (const { node, key, before, after } of texts) {
        node.nodeValue = before + (catalogues[root.lang][key] ?? catalogues[ENGLISH][key]) + after;
      }
    };
    if (root.lang !== ENGLISH) translate();
    root.removeAttribute("data-translating");
    document.addEventListener(LANGUAGE_EVENT, translate);
  });
  parser.observe(root, { childList: true, subtree: true });
}

/** Each text node and attribute of the body that the catalogues have, with its key and the spaces round it. */
function findTexts() {
  const entries = Object.entries(catalogues[ENGLISH]).filter(([key]) => key.startsWith("markup."));
  const keys = new Map(entries.map(([key, english]) => [english, key]));
  const nodes = [...document.body.querySelectorAll(":not(script)")].flatMap((element) => [
    ...[...element.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE),
    ...[...element.attributes].filter(({ name }) => ATTRIBUTES.includes(name)),
  ]);
  return nodes.flatMap((node) => {
    const text = (node.nodeValue ?? "").replace(/\s+/g, " ");
    const key = keys.get(text.trim());
    const [before, after] = [text.startsWith(" ") ? " " : "", text.endsWith(" ") ? " " : ""];
    return key ? [{ node, key, before, after }] : [];
  });
}
