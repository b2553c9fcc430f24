// Pyodide's own `unpackArchive` goes through Python's zipfile, which takes a seventh of the start-up.

const ENTRY = 0x04034b50; // the signature of a zip's local file header
const HEADER_BYTES = 30;

/**
 * Unpack one of the build's own zips, whose files are stored without compression.
 * @param {import("pyodide").PyodideAPI["FS"]} files
 * @param {ArrayBuffer} archive
 * @param {string} folder
 */
export function unpack(files, archive, folder) {
  const view = new DataView(archive);
  const decoder = new TextDecoder();
  let at = 0;
  while (view.getUint32(at, true) === ENTRY) {
    const size = view.getUint32(at + 22, true);
    const nameLength = view.getUint16(at + 26, true);
    const extraLength = view.getUint16(at + 28, true);
    const path = `${folder}/${decoder.decode(new Uint8Array(archive, at + HEADER_BYTES, nameLength))}`;
    at += HEADER_BYTES + nameLength + extraLength;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, new Uint8Array(archive, at, size));
    at += size;
  }
}
