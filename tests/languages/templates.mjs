/** Reads catalogues as JSON on stdin. For each template, prints its placeholders and its texts for a few values. */

import { text } from "node:stream/consumers";
import { IntlMessageFormat } from "intl-messageformat";
import { formatterFor } from "../../static/language/format.js";

const LITERAL = 0;

/** Each name, with the cases that it chooses among. */
function placeholdersOf(parts, found = {}) {
  for (const { type, value, options = {} } of parts) {
    if (type !== LITERAL && value) found[value] = [...(found[value] ?? []), ...Object.keys(options)];
    for (const option of Object.values(options)) placeholdersOf(option.value, found);
  }
  return found;
}

function describe(tag, catalogue, key) {
  const ast = new IntlMessageFormat(catalogue[key], tag, undefined, { ignoreTag: true }).getAst();
  const placeholders = placeholdersOf(ast);
  const names = Object.keys(placeholders);
  const numbers = [0, 1, 2, 12345].map((number) => Object.fromEntries(names.map((name) => [name, number])));
  const words = names.flatMap((name) =>
    placeholders[name]
      .filter((word) => !/^(=\d+|one|other)$/.test(word))
      .map((word) => ({ ...numbers[2], [name]: word })),
  );
  const format = formatterFor(tag, catalogue);
  return {
    placeholders: names.sort(),
    texts: [...numbers, ...words].map((values) => [values, format({ key, values })]),
  };
}

const catalogues = Object.entries(JSON.parse(await text(process.stdin)));
const described = catalogues.map(([tag, catalogue]) => [
  tag,
  Object.fromEntries(Object.keys(catalogue).map((key) => [key, describe(tag, catalogue, key)])),
]);
console.log(JSON.stringify(Object.fromEntries(described)));
