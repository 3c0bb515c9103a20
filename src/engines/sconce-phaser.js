// Sconce's exporter for the lights of Phaser 3 and 4. It saves one frame for `sconce verify`:
//
//   import {saveFrame} from "./sconce-phaser.js";
//   saveFrame(this); // in a scene
//
// It draws the scene's main camera a few more times, and puts everything back before it returns.
// Sconce's docs/reference/exporters.md has the options and the limits.
import {download, Frame, refuse} from "./folder.js";
import {describeLights, viewOf} from "./phaser/lights.js";
import {drawBuffers} from "./phaser/passes.js";
import {phaserOf} from "./phaser/versions.js";

/**
 * @typedef {object} Options
 * @property {boolean} [greenDown] the normal maps were painted so
 * @property {boolean} [fixedNormals] normals are not meant to follow a sprite that is flipped
 * @property {object[]} [trust] things of your own that are meant to change nothing: the camera's post
 *   pipelines or filters, and copies of Light2D
 */

/** The current frame's files. Throws if it cannot be expressed.
 * @param {Phaser.Scene} scene @param {Options} [options] */
export function exportFrame(scene, options = {}) {
  const phaser = phaserOf(scene), {width, height} = phaser.renderer;
  if (!scene.lights?.active) refuse("this scene's lights are not enabled");
  const frame = new Frame(phaser.name), ambient = scene.lights.ambientColor;
  const {lights, buffers, verify} = frame.changing(() => {
    phaser.holdCamera(frame.changes);
    phaser.switchOffEffects(frame, options.trust ?? []);
    const {lights, brightest} = describeLights(phaser, frame);
    return {lights, ...drawBuffers(phaser, frame, brightest, options)};
  });
  return frame.pack({
    size: [width, height],
    ambient: [ambient.r, ambient.g, ambient.b],
    light_buffer: {format: "ideal", scale: 1},
    buffers,
    lights,
    verify: {profile: "forward", ...verify, left_out: frame.leftOut},
  }, viewOf(phaser));
}

/** Downloads them as frame.tar. @param {Phaser.Scene} scene @param {Options} [options] */
export const saveFrame = (scene, options) => download(() => exportFrame(scene, options));
