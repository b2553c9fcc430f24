// Downloads the parts of Python.

/** A download that brings no byte for this long has died. */
const STALL_MS = 30_000;

/**
 * One gzipped asset, unzipped as it arrives.
 * @param {import("./assets").Asset} asset
 * @param {(bytes: number) => void} [onBytes] told of each piece that has come
 */
export async function download({ url }, onBytes) {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(new Error("The download of Python stalled.")), STALL_MS);
  let watchdog = watch();
  const response = await fetch(url, { signal: stalled.signal });
  if (!response.ok || !response.body) throw new Error(`${url} could not be downloaded (HTTP ${response.status}).`);
  const counter = new TransformStream({
    transform(chunk, output) {
      clearTimeout(watchdog);
      watchdog = watch();
      onBytes?.(chunk.length);
      output.enqueue(chunk);
    },
    flush: () => clearTimeout(watchdog),
  });
  return response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
}
