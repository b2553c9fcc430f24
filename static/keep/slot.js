/** Each tab has a name, on which it holds a lock for as long as it lives. Kept work bears the name of its tab. */

const NAME_KEY = "mazefill.tab";
const PREFIX = "mazefill.work.";
/** After a reload, the page before may hold the lock a moment longer. A duplicated tab waits this long in vain. */
const HANDOVER_MS = 1500;

/** Blocked storage throws even when it is named. @template T @param {() => T} use */
export function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const newName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * Take the lock on `name` for good, and tell whether that worked.
 * @param {string} name
 * @param {LockOptions} options
 * @returns {Promise<boolean>}
 */
const take = (name, options) =>
  new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(PREFIX + name, options, hold).catch(() => resolve(false));
  });

/**
 * This tab's name: the one that it had before a reload, or else that of a tab that has gone, or else a new one.
 * @param {string[]} kept the names that have work, the latest first
 */
export async function claim(kept) {
  const own = unlessBlocked(() => sessionStorage.getItem(NAME_KEY));
  const fresh = newName();
  // A page without HTTPS has no locks. It cannot tell which tabs live, so it takes nobody's work.
  let name = own ?? fresh;
  if (navigator.locks && !(own && (await take(own, { signal: AbortSignal.timeout(HANDOVER_MS) })))) {
    for (name of [...kept, fresh]) if (await take(name, { ifAvailable: true })) break;
  }
  unlessBlocked(() => sessionStorage.setItem(NAME_KEY, name));
  return name;
}

/** Those of `names` whose tabs have gone. @param {string[]} names */
export async function goneTabs(names) {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return names.filter((name) => !held.some((lock) => lock.name === PREFIX + name));
}
