/** Work in IndexedDB. The files are written once, and apart from the small record that changes with every move. */

import { clear, createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import { claim, orphans } from "./slot.js";

/** @import { Job, Source } from "../app/types.js" */

/**
 * @typedef {object} Work
 * @property {Job} job
 * @property {number} reveal
 * @property {boolean} playing
 * @property {import("../play/scores.js").Scores} scores
 * @property {string} address the fragment of the page's address
 */

const VERSION = 1;
/** Of tabs that have gone, only the latest few leave their work behind. */
const MOST_ORPHANS = 3;
const [RECORD, FILES] = ["record/", "files/"];

/** Rejects where storage is blocked. */
export async function openShelf() {
  const store = createStore("mazefill", "work");
  const stored = async () => /** @type {string[]} */ (await keys(store));
  const remove = (/** @type {string[]} */ names) =>
    delMany(
      names.flatMap((name) => [RECORD + name, FILES + name]),
      store,
    );

  const found = (await stored()).filter((key) => key.startsWith(RECORD));
  const names = (await getMany(found, store))
    .map((record, i) => ({ name: found[i].slice(RECORD.length), time: record?.time ?? 0 }))
    .sort((a, b) => b.time - a.time)
    .map(({ name }) => name);
  const name = await claim(names);
  await remove((await orphans(names.filter((other) => other !== name))).slice(MOST_ORPHANS));
  /** The document whose files are on the shelf. @type {Source[] | null} */
  let shelved = null;

  return {
    name,

    /** @returns {Promise<Work | undefined>} nothing for a record that is damaged, or of another version */
    async read() {
      const [record, files] = [await get(RECORD + name, store), await get(FILES + name, store)];
      if (record?.version !== VERSION || !record.job?.edits || files?.length !== record.sources?.length)
        return undefined;
      const { version, time, sources: facts, job, ...work } = record;
      /** @type {Source[]} */
      const sources = facts.map((/** @type {Source} */ source, /** @type {number} */ i) =>
        files[i] ? { ...source, blob: files[i] } : source,
      );
      shelved = sources;
      return sources[job.source] && { ...work, job: { ...job, sources, source: sources[job.source] } };
    },

    /** @param {Work} work */
    async write({ job: { sources, source, ...job }, ...work }) {
      const parts = sources.map((each) => {
        const { blob, ...facts } = { blob: null, ...each };
        return { blob, facts };
      });
      const record = {
        version: VERSION,
        time: Date.now(),
        sources: parts.map(({ facts }) => facts),
        job: { ...job, source: sources.indexOf(source) },
        ...work,
      };
      // The browser, or another tab, may have cleared the files away.
      const has = sources === shelved && (await stored()).includes(FILES + name);
      /** @type {[string, unknown][]} */
      const files = has ? [] : [[FILES + name, parts.map(({ blob }) => blob)]];
      await setMany([[RECORD + name, record], ...files], store);
      shelved = sources;
    },

    /** Remove this tab's work. */
    drop: () => remove([name]),
    /** Remove that of every tab. */
    clear: () => clear(store),
  };
}

/** @typedef {Awaited<ReturnType<typeof openShelf>>} Shelf */
