// A zip with nothing compressed: PNGs already are, and browsers have no writer of their own.

const CRC_TABLE = Uint32Array.from({length: 256}, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});
const [VERSION, UTF8_NAMES, STORED, FIRST_DAY] = [20, 0x800, 0, 0x21];

const crcOf = (/** @type {Uint8Array} */ bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
const short = (/** @type {number} */ value) => [value & 255, (value >>> 8) & 255];
const long = (/** @type {number} */ value) => [...short(value), ...short(value >>> 16)];

/** @param {import("./types.js").Files} files @returns {Uint8Array[]} its parts, in order */
export function zip(files) {
  const parts = [], directory = [];
  let offset = 0;
  for (const [path, bytes] of Object.entries(files)) {
    const name = new TextEncoder().encode(path);
    const facts = [...[VERSION, UTF8_NAMES, STORED, 0, FIRST_DAY].flatMap(short),
      ...[crcOf(bytes), bytes.length, bytes.length].flatMap(long), ...[name.length, 0].flatMap(short)];
    const header = Uint8Array.from([...long(0x04034b50), ...facts, ...name]);
    directory.push(...long(0x02014b50), ...short(VERSION), ...facts, ...[0, 0, 0].flatMap(short), ...long(0), ...long(offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const count = Object.keys(files).length;
  const end = [...long(0x06054b50), ...[0, 0, count, count].flatMap(short), ...long(directory.length), ...long(offset), ...short(0)];
  return [...parts, Uint8Array.from(directory), Uint8Array.from(end)];
}
