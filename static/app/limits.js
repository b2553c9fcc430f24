/** What the page can hold. Python's memory ends at 4 GB in a browser, so these are below the command line's limits. */

export const MAX_PIXELS = 120e6;
export const MAX_FILE_BYTES = 400e6;
