// The first lines of the hosted page's worker. They are turned into text, so they can use nothing outside themselves.

/**
 * Import the worker's real script, and hand it the messages that came meanwhile.
 * A static import would need no such care, but Firefox sends a blob's static imports past the service worker.
 * @param {string} url
 */
export function relay(url) {
  /** @type {MessageEvent[]} */
  const early = [];
  /** @param {MessageEvent} event */
  const hold = (event) => {
    event.stopImmediatePropagation();
    early.push(event);
  };
  self.addEventListener("message", hold);
  import(url).then(() => {
    self.removeEventListener("message", hold);
    for (const { data, ports } of early) self.dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
  }, self.reportError.bind(self));
}
