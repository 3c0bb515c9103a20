// The files in a tar archive, such as an exporter downloads. They stay in memory.
import {Refusal} from "./engine.js";

const BLOCK = 512;
/** As the command's. */
const MOST_BYTES = 2 ** 30, MOST_ENTRIES = 10000;

/** @param {string} name @param {Blob} archive @returns {Promise<[name: string, file: Blob][]>} */
export async function listArchive(name, archive) {
  if (archive.size > MOST_BYTES) throw new Refusal(`${name} is past the file size limit of ${MOST_BYTES} bytes.`);
  /** @type {[name: string, file: Blob][]} */
  const listing = [];
  for (let at = 0, entries = 0; entries <= MOST_ENTRIES; entries++) {
    const header = new Uint8Array(await archive.slice(at, at + BLOCK).arrayBuffer());
    if (header.length === BLOCK && header.every((byte) => !byte)) return listing;
    const text = (/** @type {number} */ start, /** @type {number} */ size) =>
      new TextDecoder().decode(header.subarray(start, start + size)).split("\0")[0];
    const size = parseInt(text(124, 12), 8), checksum = parseInt(text(148, 8), 8);
    if (header.fill(32, 148, 156).reduce((sum, byte) => sum + byte, 0) !== checksum || !(size >= 0 && at + BLOCK + size <= archive.size))
      throw new Refusal(`${name} ${at ? "is damaged or cut short" : "is not a plain tar archive"}. Download it again.`);
    const parts = `${text(257, 6) === "ustar" ? text(345, 155) : ""}/${text(0, 100)}`.split("/");
    if (["", "0"].includes(text(156, 1)))
      listing.push([parts.filter((part) => !["", ".", ".."].includes(part)).join("/"), archive.slice(at + BLOCK, at + BLOCK + size)]);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  throw new Refusal(`${name} is past the archive limit of ${MOST_ENTRIES} entries.`);
}
