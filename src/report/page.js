// What every page's script may call, which page.d.ts declares to them, and what any page says of its run.
/* global data */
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

/** `failures` are those of the limits that a run was asked to check.
 * @param {{command?: {name: string, words: string[]}, failures?: string[] | null}} run */
function showRun({command, failures}) {
  if (command) byId("typed")?.append(`${command.name} ${shellCommand(command.words)}`);
  if (failures?.length === 0) byId("outcome")?.append(make("p", {className: "good"}, "Pass: it is within the limits given."));
  for (const failure of failures ?? []) byId("outcome")?.append(make("p", {className: "bad"}, `Fail: ${failure}.`));
}

showRun(data);
