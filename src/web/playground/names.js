// The names of files, and what they tell.
import {HOME} from "../process.js";

export const baseName = (/** @type {string} */ path) => path.replace(/^.*[/\\]/, "");
export const stemOf = (/** @type {string} */ path) => baseName(path).replace(/\.[^.]*$/, "");
/** It ends in a slash, or is empty. @param {string} path */
export const folderOf = (path) => path.slice(0, path.length - baseName(path).length);

/** As in an exported frame. */
export const FRAME_SCENE = "scene.json", FRAME_CAPTURE = "capture.png";

/** What a scene is called on the page. Exported frames differ only in their folders. @param {string} path */
export const titleOf = (path) => path.split("/").slice(baseName(path) === FRAME_SCENE ? -2 : -1).join("/");

/** A path that a process used, as a name among the files. It is "" if it leads out of them.
 * @param {string} path */
export function nameOfPath(path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of (path.startsWith("/") ? path : `${HOME}/${path}`).split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  const whole = `/${parts.join("/")}`;
  return whole.startsWith(`${HOME}/`) ? whole.slice(HOME.length + 1) : "";
}

/** NAME@TIME.STAGE.png, from which the command takes the time. @param {string} scene @param {number} time
 * @param {string} stage */
export const pictureName = (scene, time, stage) => `${stemOf(scene)}${time ? `@${time}` : ""}.${stage}.png`;

/** The parts of such a name. Any other is the name of a final picture. @param {string} path */
export function readPictureName(path) {
  const [, stem, time, stage = "final"] = stemOf(path).match(/^(.*?)(?:@(-?[\d.]*\d(?:e[-+]?\d+)?))?(?:(?:^|\.)(diffuse|light|final))?$/s) ?? [];
  return {stem, time: Number.isFinite(Number(time)) ? Number(time) : undefined, stage: /** @type {import("../sconce.js").Stage} */ (stage)};
}

const MOST_LISTED = 30;

/** As "a, b and c". @param {string[]} names */
export function listOf(names) {
  const others = names.length - MOST_LISTED;
  return new Intl.ListFormat("en-GB").format(others > 1 ? [...names.slice(0, MOST_LISTED), `${others} more`] : names);
}
