// Where the page's files come from: a static host, or the page itself when it is a single file.

import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { keepOffline } from "./offline.js";
import { relay } from "./relay.js";
import { SHARED } from "./shared.js";

/** @type {{version: string, assets: import("./assets").Assets, singleFile: string | null}} */
const { version, assets, singleFile } = JSON.parse(document.getElementById("build")?.textContent ?? "");

export const isSingleFile = singleFile === null;

/** Whether this page has an address that others could open. The single file has one when it is put on a host. */
export const hasHost = ["http:", "https:"].includes(location.protocol);

/** Whether the address asks for the compact page that suits a frame. early.js has looked. */
export const isEmbedded = "embed" in document.documentElement.dataset;

/** Where the hosted page offers itself as one file. */
export const singleFileUrl = singleFile;

if (!isSingleFile) {
  // A worker made from a blob has no address to resolve a relative one against.
  for (const asset of Object.values(assets)) asset.url = new URL(asset.url, document.baseURI).href;
}

/** What one of the single file's gzipped data: URLs holds. @param {string} name */
const unzipped = (name) => gunzipSync(strToU8(atob(assets[name].url.split(",")[1]), true));

/** @param {Uint8Array<ArrayBuffer> | string} content @param {string} type */
const blobUrl = (content, type) => URL.createObjectURL(new Blob([content], { type }));

/** The licence notices. Browsers refuse to open a data: URL in a tab, so the single file makes a blob. */
export const licencesUrl = isSingleFile
  ? blobUrl(unzipped("licences.txt"), "text/plain;charset=utf-8")
  : assets["licences.txt"].url;

// A policy in a <meta> tag governs a worker only if it starts from a blob: or data: URL.
// On file://, Chromium refuses a module worker from a blob.
const workerUrl = isSingleFile
  ? `data:text/javascript;base64,${btoa(strFromU8(unzipped("worker.js"), true))}`
  : blobUrl(`(${relay})(${JSON.stringify(assets["worker.js"].url)});`, "text/javascript");

const workers = new EventTarget();
/** Settles when a worker first has nothing to do: it has warmed up, or has answered what it was asked. */
const idle = new Promise((resolve) => workers.addEventListener("idle", resolve));
idle.then(() => document.documentElement.toggleAttribute("data-warm", true));

/** Start static/worker.js, and tell its `loadPython` where the files are. */
export function startWorker() {
  const worker = new Worker(workerUrl, { type: "module", name: String(navigator.maxTouchPoints) }); // see ipad.js
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    workers.dispatchEvent(new Event("idle"));
  };
  worker.postMessage(assets, [port2]);
  return worker;
}

/**
 * A file of static/, such as "samples/index.json".
 * @param {string} name
 */
export async function fetchAsset(name) {
  if (!Object.hasOwn(assets, name)) throw new Error(`This site has no file named ${name}.`);
  const response = await fetch(assets[name].url);
  if (!response.ok) throw new Error(`${name} could not be downloaded (HTTP ${response.status}).`);
  return response.blob();
}

/**
 * The files that the system's share sheet sent, of which there are none if they were lost on the way.
 * Null, at once, if the page was not opened for any.
 * @returns {Promise<File[]> | null}
 */
export function takeShared() {
  if (location.search !== SHARED) return null;
  history.replaceState(null, "", location.pathname);
  const holder = navigator.serviceWorker?.controller;
  if (!holder) return Promise.resolve([]);
  const { port1, port2 } = new MessageChannel();
  holder.postMessage(SHARED, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/**
 * Keep the site for offline use. Neither listener is called where that cannot be done, nor in somebody else's frame.
 * @param {import("./offline.js").Listeners} listeners
 */
export function watchOffline(listeners) {
  if (!isSingleFile && !isEmbedded && "serviceWorker" in navigator) keepOffline(version, idle, listeners);
}
