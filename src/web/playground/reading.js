// The bytes of the files and folders that a user drops or picks, by their relative names.
import {listArchive} from "./archive.js";
import {isForScenes} from "./contents.js";

/** @typedef {[name: string, file: Blob][]} Listing */

const ARCHIVE = /^[^/]*\.tar$/i;
const isReadable = (/** @type {string} */ name) => isForScenes(name.replace(/\.refused$/, ""));
const isPassedOver = (/** @type {string} */ name) => /(^|\/)(\.|node_modules(\/|$))/.test(name);

/** An archive is opened if it was itself dropped or picked, and not if it lies in a folder.
 * @param {Listing[number]} entry */
const opened = ([name, file]) => (ARCHIVE.test(name) ? listArchive(name, file) : [/** @type {Listing[number]} */ ([name, file])]);

/** @param {Listing} listing @returns {Promise<import("./types.js").Delivery>} */
async function read(listing) {
  const wanted = (await Promise.all(listing.map(opened))).flat().filter(([name]) => isReadable(name) && !isPassedOver(name));
  const files = await Promise.all(wanted.map(async ([name, file]) => [name, new Uint8Array(await file.arrayBuffer())]));
  return {files: Object.fromEntries(files), loose: listing.map(([name]) => name).filter((name) => !name.includes("/") && !ARCHIVE.test(name))};
}

/** @param {FileSystemHandle | null} handle @returns {Promise<Listing>} */
async function listHandle(handle, folder = "") {
  if (handle instanceof FileSystemFileHandle) return [[folder + handle.name, await handle.getFile()]];
  if (!(handle instanceof FileSystemDirectoryHandle) || isPassedOver(handle.name)) return [];
  const found = [];
  for await (const inner of handle.values()) found.push(await listHandle(inner, `${folder}${handle.name}/`));
  return found.flat();
}

/** @param {FileSystemEntry} entry @returns {Promise<Listing>} */
async function listEntry(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) { // it gives them in batches
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.flat();
    found.push(...await Promise.all(batch.map(listEntry)));
  }
}

/** Chromium cannot list a folder's entries in a page on disk, and the others have no handles.
 * @param {DataTransferItem} item @returns {Promise<Listing>} */
async function listItem(item) {
  const entry = item.webkitGetAsEntry(), file = item.getAsFile();
  if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
  return item.getAsFileSystemHandle ? listHandle(await item.getAsFileSystemHandle()) : listEntry(entry);
}

/** Call it within the drop's event. @param {DataTransferItem[]} items */
export const readDropped = async (items) => read((await Promise.all(items.map(listItem))).flat());

/** @param {File[]} files */
export const readPicked = (files) => read(files.map((file) => [file.webkitRelativePath || file.name, file]));
