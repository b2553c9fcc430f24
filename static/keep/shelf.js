/**
 * Work in IndexedDB. Each document has a name of its own, so one never takes the place of another. Its files are
 * written once, and apart from the small record that changes with every move.
 */

import { clear, createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";
import { hasEdits, NO_EDITS } from "../app/job.js";
import { claim, goneTabs, newName } from "./slot.js";

/** @import { UseStore } from "idb-keyval" */
/** @import { Edits, Job, Source } from "../app/types.js" */

/**
 * @typedef {object} Work
 * @property {Job} job
 * @property {number} reveal
 * @property {boolean} playing
 * @property {import("../play/scores.js").Scores} scores
 * @property {string} address the fragment of the page's address
 * @property {number} time of the last change
 */

/**
 * What is known of a kept document without opening its files.
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} tab the one that had it open last
 * @property {number} time
 * @property {Source[]} sources without their bytes
 * @property {boolean} edited
 * @property {boolean} played
 */

const VERSION = 1;
/** Of documents that were only looked at, the latest few are kept. One with edits or a trail stays until it is forgotten. */
const MOST_UNTOUCHED = 5;
const [RECORD, FILES] = ["record/", "files/"];

const connect = () => createStore("mazefill", "work");
/** @type {UseStore | undefined} */
let connection;

/**
 * Safari drops the connection of a tab in the background, and the next request fails. A new connection mends that.
 * @template T
 * @param {(store: UseStore) => Promise<T>} request
 */
async function withStore(request) {
  try {
    connection ??= connect();
    return await request(connection);
  } catch {
    connection = connect();
    return request(connection);
  }
}

const storedKeys = async () => /** @type {string[]} */ (await withStore(keys));
/** @param {string} key */
const stored = (key) => withStore((store) => get(key, store));
/** @param {any} record */
const isReadable = (record) => record?.version === VERSION && record.job?.edits && record.sources?.[record.job.source];
/** An earlier version kept one document for each tab, under the tab's name. @param {string} name @param {any} record */
const tabOf = (name, record) => record.tab ?? name;
/** An earlier version knew fewer kinds of edit. @param {Edits} edits @returns {Edits} */
const complete = (edits) => ({ ...NO_EDITS, ...edits });

/** The kept documents, the latest first. Records that are damaged, or of another version, are left alone. */
async function list() {
  const found = (await storedKeys()).filter((key) => key.startsWith(RECORD));
  const records = await withStore((store) => getMany(found, store));
  const entries = records.flatMap((record, i) => (isReadable(record) ? entryOf(found[i], record) : []));
  return entries.sort((a, b) => b.time - a.time);
}

/** @param {string} key @param {Work & { sources: Source[] }} record @returns {Entry} */
function entryOf(key, record) {
  const { job, scores, sources, time } = record;
  const name = key.slice(RECORD.length);
  const edited = [job.edits, ...Object.values(job.shelved)].some(hasEdits);
  const played = Object.values(scores).some(({ points }) => points.length > 1);
  return { name, tab: tabOf(name, record), time, sources, edited, played };
}

/** @param {string[]} names */
function remove(names) {
  const both = names.flatMap((name) => [RECORD + name, FILES + name]);
  return withStore((store) => delMany(both, store));
}

/** Rejects where storage is blocked. */
export async function openShelf() {
  const tab = await claim([...new Set((await list()).map((entry) => entry.tab))]);
  /** Where each document of this tab is kept, and which tab wrote it last. @type {WeakMap<Source[], { name: string, tab: string }>} */
  const places = new WeakMap();

  /** Write `sources` over `entry` from now on, unless another tab is still using that. @param {Source[]} sources @param {Entry} entry */
  async function adopt(sources, entry) {
    if (entry.tab === tab || (await goneTabs([entry.tab])).length) places.set(sources, entry);
  }

  /** Make room, but never at the cost of edits, a trail, or what a living tab shows. */
  async function removeUntouched() {
    const entries = await list();
    const gone = await goneTabs(entries.map((entry) => entry.tab));
    const isShown = (/** @type {Entry} */ entry) =>
      !gone.includes(entry.tab) && entry === entries.find((other) => other.tab === entry.tab);
    const untouched = entries.filter((entry) => !entry.edited && !entry.played && !isShown(entry));
    await remove(untouched.slice(MOST_UNTOUCHED).map(({ name }) => name));
  }

  return {
    tab,
    list,
    adopt,
    remove,
    clear: () => withStore(clear),
    /** @param {Source[]} sources */
    nameOf: (sources) => places.get(sources)?.name,

    /** @param {Entry} entry @returns {Promise<Work | undefined>} nothing if it has gone, or is damaged */
    async read(entry) {
      const [record, files] = [await stored(RECORD + entry.name), await stored(FILES + entry.name)];
      if (!isReadable(record) || files?.length !== record.sources.length) return undefined;
      const { job, reveal, playing, scores, address, time } = record;
      /** @type {Source[]} */
      const sources = record.sources.map((/** @type {Source} */ source, /** @type {number} */ i) =>
        files[i] ? { ...source, blob: files[i] } : source,
      );
      const shelved = Object.fromEntries(Object.entries(job.shelved).map(([page, edits]) => [page, complete(edits)]));
      await adopt(sources, entry);
      const whole = { ...job, sources, source: sources[job.source], edits: complete(job.edits), shelved };
      return { job: whole, reveal, playing, scores, address, time };
    },

    /** All or nothing: after a failure, what was kept before is still there. @param {Work} work */
    async write({ job: { sources, source, ...job }, ...work }) {
      const place = places.get(sources);
      const before = place && (await stored(RECORD + place.name));
      const takenOver = before && ![tab, place.tab].includes(tabOf(place.name, before));
      const name = place && !takenOver ? place.name : newName();
      const parts = sources.map((each) => {
        const { blob, ...facts } = { blob: null, ...each };
        return { blob, facts };
      });
      const facts = parts.map((part) => part.facts);
      const record = {
        version: VERSION,
        tab,
        sources: facts,
        job: { ...job, source: sources.indexOf(source) },
        ...work,
      };
      /** @type {[string, unknown][]} */
      const values = [[RECORD + name, record]];
      // The browser may have cleared the files away.
      const isNew = !(await storedKeys()).includes(FILES + name);
      if (isNew) values.push([FILES + name, parts.map(({ blob }) => blob)]);
      await withStore((store) => setMany(values, store));
      places.set(sources, { name, tab });
      if (isNew) await removeUntouched();
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof openShelf>>} Shelf */
