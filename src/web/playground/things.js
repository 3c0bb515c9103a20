// Edits of lights and occluders.
import {edit} from "./editing.js";
import {directionFrom, inWorld, turn} from "./places.js";
import {choose, session} from "./session.js";

/** @typedef {import("../sconce.js").Point} Point */
/** @typedef {import("./types.js").Choice} Choice */

export const rounded = (/** @type {number} */ value) => Math.round(value * 1000) / 1000;

/** @param {Choice} choice */
export function nameOf({kind, index}) {
  const thing = session.drawing.frame[kind][index];
  return thing?.name ?? `${kind === "occluders" ? "occluder" : thing?.direction ? "sun" : "light"} ${index}`;
}

/** @param {unknown} gesture @param {(thing: import("./types.js").Thing) => void} change */
export function editChosen(gesture, change) {
  edit(gesture, (scene) => {
    const {choice} = session;
    const thing = choice && scene[choice.kind]?.[choice.index];
    if (thing) change(thing);
  });
}

/** A whole path moves, if the position is a track. @param {unknown} gesture @param {Point} step on the screen */
export function moveChosen(gesture, step) {
  const [dx, dy] = inWorld(step);
  /** @param {Point} point @returns {Point} */
  const moved = ([x, y]) => [rounded(x + dx), rounded(y + dy)];
  editChosen(gesture, (thing) => {
    const position = thing.position ?? [0, 0];
    if (Array.isArray(position)) thing.position = moved(position);
    else if (position.value) position.value = moved(position.value);
    else position.keys = position.keys?.map(([time, point]) => [time, moved(point)]);
  });
}

/** The way of a sun's light, in degrees from the scene file's x towards its y. @param {Point} direction */
export const degreesOf = ([x, y]) => Math.atan2(y, x) * 180 / Math.PI;

/** @param {unknown} gesture @param {number} degrees */
export function aimChosen(gesture, degrees) {
  editChosen(gesture, (sun) => hasKeys(sun.direction) || setKey(sun, "direction", turn([1, 0], degrees).map(rounded)));
}

/** @param {unknown} gesture @param {import("./types.js").FlatLight} sun @param {Point} point on the screen */
export const shineChosenFrom = (gesture, sun, point) => aimChosen(gesture, degreesOf(directionFrom(sun, point)));

/** Sets a key of an object. A flicker keeps flickering. @param {Record<string, unknown>} owner
 * @param {string} key @param {unknown} value undefined removes it */
export function setKey(owner, key, value) {
  const old = owner[key];
  if (value === undefined) delete owner[key];
  else if (old && typeof old === "object" && "value" in old) old.value = value;
  else owner[key] = value;
}

/** Whether a value follows keys in time, so that no one number can stand for it. @param {unknown} value */
export const hasKeys = (value) => typeof value === "object" && value !== null && Object.hasOwn(value, "keys");

/** @param {import("./types.js").Kind} kind @param {import("./types.js").Thing} thing */
async function add(kind, thing) {
  let index = -1;
  await edit(undefined, (scene) => (index = (scene[kind] ??= []).push(thing) - 1));
  if (index >= 0) choose({kind, index});
}

/** It shines from the top left. */
export const addSun = () => add("lights", {direction: [0.8, session.work.scene.y_up ? -0.6 : 0.6], color: "#ffd0a0", intensity: 0.5, shadow: 1});

/** Puts one in the middle of the view. @param {import("./types.js").Kind} kind */
export function addThing(kind) {
  const {size, camera} = session.drawing.frame;
  const [x, y] = inWorld([size[0] / 2 - camera.offset[0], size[1] / 2 - camera.offset[1]]);
  const position = /** @type {Point} */ (
    [camera.position[0] + x, (session.work.scene.y_up ? -1 : 1) * camera.position[1] + y].map(rounded));
  const unit = rounded(Math.ceil(Math.min(...size) / 32) / camera.zoom);
  return add(kind, kind === "lights"
    ? {position, radius: 10 * unit, color: "#ffe0b0", intensity: 1.5, attenuation: 2, shadow: 1}
    : {position, rect: [-unit, -unit, 2 * unit, 2 * unit]});
}

export function removeChosen() {
  if (!session.choice) return;
  edit(undefined, (scene) => {
    const {choice} = session;
    if (choice) scene[choice.kind]?.splice(choice.index, 1);
    choose(undefined);
  });
}
