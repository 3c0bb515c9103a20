// Edits of lights and occluders, and the way between the screen and the world.
import {choose, edit, session} from "./session.js";

/** @typedef {import("../sconce.js").Point} Point */
/** @typedef {import("./types.js").Choice} Choice */

/** @param {Point} point @param {number} degrees @returns {Point} */
function turn([x, y], degrees) {
  const angle = degrees * Math.PI / 180;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

/** @param {Point} point in the frame's world @returns {Point} */
export function onScreen([x, y]) {
  const {position, offset, zoom, rotation} = session.drawing.frame.camera;
  const [across, down] = turn([(x - position[0]) * zoom, (y - position[1]) * zoom], -rotation);
  return [offset[0] + across, offset[1] + down];
}

/** A step on the screen, as one in the scene file's own world. @param {Point} step @returns {Point} */
function inWorld(step) {
  const {zoom, rotation} = session.drawing.frame.camera;
  const [x, y] = turn(step, rotation);
  return [x / zoom, (session.work.scene.y_up ? -y : y) / zoom];
}

/** @param {import("./types.js").FlatOccluder} occluder @returns {Point[]} on the screen */
export function outlineOf({rect, polygon, line, position, rotation = 0}) {
  const [x, y, width, height] = rect ?? [0, 0, 0, 0];
  /** @type {Point[]} */
  const points = polygon ?? line ?? [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
  return points.map((point) => turn(point, rotation)).map((point) => onScreen([position[0] + point[0], position[1] + point[1]]));
}

export const rounded = (/** @type {number} */ value) => Math.round(value * 1000) / 1000;

/** @param {Choice} choice */
export function nameOf({kind, index}) {
  return session.work.scene[kind]?.[index].name ?? `${kind === "lights" ? "light" : "occluder"} ${index}`;
}

/** @param {unknown} gesture @param {(thing: import("./types.js").Thing) => void} change */
export function editChosen(gesture, change) {
  const {choice} = session;
  edit(gesture, (scene) => {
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

/** Puts one in the middle of the view. @param {import("./types.js").Kind} kind */
export async function addThing(kind) {
  const {size, camera} = session.drawing.frame;
  const [x, y] = inWorld([size[0] / 2 - camera.offset[0], size[1] / 2 - camera.offset[1]]);
  const position = /** @type {Point} */ (
    [camera.position[0] + x, (session.work.scene.y_up ? -1 : 1) * camera.position[1] + y].map(rounded));
  const unit = rounded(Math.ceil(Math.min(...size) / 32) / camera.zoom);
  let index = 0;
  await edit(undefined, (scene) => {
    index = (scene[kind] ??= []).push(kind === "lights"
      ? {position, radius: 10 * unit, color: "#ffe0b0", intensity: 1.5, attenuation: 2, shadow: 1}
      : {position, rect: [-unit, -unit, 2 * unit, 2 * unit]}) - 1;
  });
  choose({kind, index});
}

export function removeChosen() {
  const {choice} = session;
  if (!choice) return;
  choose(undefined);
  edit(undefined, (scene) => scene[choice.kind]?.splice(choice.index, 1));
}
