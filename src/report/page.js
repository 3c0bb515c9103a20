// What every page's script may call. page.d.ts declares the same to them.
/* exported byId, make, addRow, shellCommand, bytesOf, unpack */
"use strict";

const byId = (/** @type {string} */ id) => document.getElementById(id);

/** @param {string} tag @param {object} [properties] @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} table its id @param {string} heading @param {(Node | string)[]} contents */
function addRow(table, heading, ...contents) {
  const cells = contents.map((content) => make("td", {}, content));
  byId(table)?.append(make("tr", {}, make("th", {}, heading), ...cells));
  return cells;
}

/** @param {string[]} words */
const shellCommand = (words) =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`)).join(" ");

/** @param {string} url a data: URL */
function bytesOf(url) {
  const text = atob(url.slice(url.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} url from report_packed */
async function unpack(url) {
  const packed = /** @type {ReadableStream} */ (new Response(bytesOf(url)).body);
  return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}
