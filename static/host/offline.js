// The page's side of the service worker.

/**
 * @typedef {object} Listeners
 * @property {() => void} onReady Every file of this version is stored.
 * @property {(apply: () => void) => void} onUpdate A newer version is stored; `apply` reloads into it.
 */

/**
 * @param {string} version The version of this page.
 * @param {Promise<unknown>} idle Settles once Python is in the browser's HTTP cache, and nobody waits for it.
 * @param {Listeners} listeners
 */
export async function keepOffline(version, idle, { onReady, onUpdate }) {
  const { serviceWorker } = navigator;
  const announced = new Set();

  serviceWorker.addEventListener("message", ({ data: stored, source }) => {
    // A service worker of another version is a newer one only if it has taken this page over.
    if (announced.has(stored) || (stored !== version && source !== serviceWorker.controller)) return;
    announced.add(stored);
    if (stored === version) onReady();
    else onUpdate(() => location.reload());
  });
  serviceWorker.startMessages();
  serviceWorker.addEventListener("controllerchange", () => serviceWorker.controller?.postMessage(version));

  await idle; // Any sooner would download Python twice, or PDFium while a first answer is awaited.
  const registration = await serviceWorker.register("service-worker.js", { updateViaCache: "none" }).catch(() => null);
  if (!registration) return; // Storage is blocked, or the network went. The next visit tries again.
  registration.active?.postMessage(version);

  // An installed page can stay open for weeks. Offline the check fails, which is no news.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    registration.update().catch(() => {});
    registration.active?.postMessage(version); // which also has it replace whatever was evicted
  });
}
