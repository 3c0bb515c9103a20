// What Undo and Redo lead to, and which of the scenes in it have not been saved.

/** @typedef {import("./types.js").Work} Work */

/** @type {Work[]} */
const past = [];
/** @type {Work[]} */
const future = [];
/** The scenes that the user has in a file. @type {WeakSet<import("./types.js").SceneFile>} */
const saved = new WeakSet();

export const earlier = () => past.at(-1);
export const later = () => future.at(-1);

/** @param {Work} a @param {Work} b @param {(keyof Work)[]} keys */
export const agreeIn = (a, b, keys) => keys.every((key) => a[key] === b[key]);

/** A look at another time or layer is no step of its own. @param {Work} before @param {Work} after */
export function record(before, after) {
  if (after === earlier()) {
    past.pop();
    future.push(before);
  } else if (after === later()) {
    future.pop();
    past.push(before);
  } else if (!agreeIn(before, after, ["scene", "files", "typed", "capture"])) {
    if (!after.gesture || after.gesture !== before.gesture) past.push(before);
    future.length = 0;
  }
}

/** @param {Work} work */
export function markSaved({scene}) {
  saved.add(scene);
}

/** The last state of each scene that has been opened, if a reload would lose it. @param {Work} present */
export function unsavedUpTo(present) {
  const lastStates = new Map([...past, present].map((work) => [work.origin, work]));
  return [...lastStates.values()].filter(({scene, typed}) => typed !== undefined || !saved.has(scene));
}
