// Downloads the parts of Python side by side, with one measure of progress for them all.

/** A download that brings no byte for this long has died. */
const STALL_MS = 30_000;

/**
 * @param {import("./assets").Assets} assets
 * @param {(fraction: number) => void} onProgress
 * @returns {Record<string, Promise<Response>>} Each asset, unzipped as it arrives.
 */
export function downloadAll(assets, onProgress) {
  const total = Object.values(assets).reduce((sum, { size }) => sum + size, 0);
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(new Error("The download of Python stalled.")), STALL_MS);
  let watchdog = watch();
  let received = 0;

  /** @param {[string, import("./assets").Asset]} entry */
  async function download([name, { url }]) {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`${name} could not be downloaded (HTTP ${response.status}).`);
    const counter = new TransformStream({
      transform(chunk, output) {
        clearTimeout(watchdog);
        received += chunk.length;
        if (received < total) watchdog = watch();
        onProgress(Math.min(received / total, 1));
        output.enqueue(chunk);
      },
    });
    const unzipped = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    return new Response(unzipped, { headers: { "Content-Type": type } });
  }

  return Object.fromEntries(Object.entries(assets).map((entry) => [entry[0], download(entry)]));
}
