// The menu of scenes: those with edits that are not saved, the user's own, and the examples.
import {element, input, setEntries} from "./dom.js";
import {EXAMPLES} from "./examples.js";
import {unsavedUpTo} from "./history.js";
import {stemOf, titleOf} from "./names.js";
import {session, watch} from "./session.js";

/** @typedef {import("./types.js").Source} Source */
/** @typedef {import("./types.js").Work} Work */

/** @type {Source[]} */
let own = [];
/** @type {(Source | Work)[]} */
let entries = [];

/** Each takes the place of an earlier one of its name. @param {Source[]} sources */
export function offer(sources) {
  own = [...sources, ...own.filter((old) => !sources.some(({name}) => name === old.name))];
}

/** @param {Source | Work} entry */
function labelOf(entry) {
  if ("origin" in entry) return `${titleOf(entry.name)} (edited)`;
  return EXAMPLES.includes(entry) ? stemOf(entry.name) : entry.name;
}

/** It rests on the open scene, so that the arrow keys lead on from there. */
export function showMenu() {
  if (!session.isOpen() || element("scenes").ariaBusy === "true") return;
  const {work} = session;
  entries = [...unsavedUpTo(work), ...own, ...EXAMPLES];
  setEntries("scenes", entries.map((entry, i) => [labelOf(entry), `${i}`]));
  const isOrigin = (/** @type {Source} */ entry) => !("origin" in entry) && entry.name === work.origin.name && entry.files === work.origin.files;
  input("scenes").value = `${entries.findIndex((entry) => entry === work || isOrigin(entry))}`;
}

/** @param {(entry: Source | Work) => void} take */
export function startMenu(take) {
  element("scenes").onchange = () => take(entries[Number(input("scenes").value)]);
  watch(showMenu);
}
