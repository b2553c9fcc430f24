// Files from the system's share sheet. It posts them to the service worker, which holds them and opens the page.

/** The query of the page that is opened for them. */
export const SHARED = "?shared";
/** How long the service worker holds them for that page. */
export const HELD_MS = 30_000;
