// Has Phaser draw the capture, and then the same frame as each of the buffers.
import {areSame} from "../folder.js";
import {OwnScreen} from "./screen.js";
import {normalsShader, otherNormalsShader, whiteShader} from "./shaders.js";
import {nameOf} from "./versions.js";
/** @import {Frame} from "../folder.js" */
/** @import {Phaser3, Phaser4} from "./versions.js" */

/** The ambients from which Sconce works out where a sprite was clamped before others were blended over it.
 * @param {number} brightest light on any pixel */
function calibrationLevels(brightest) {
  const levels = [0.25, 0.5, 1];
  for (let step = 1; step <= 12 && 2 ** ((step - 1) / 4) < brightest; step++) levels.push(2 ** (step / 4));
  return levels;
}

class Passes {
  /** @param {Phaser3 | Phaser4} phaser @param {Frame} frame */
  constructor(phaser, frame) {
    this.phaser = phaser;
    this.frame = frame;
    this.gl = phaser.renderer.gl;
    this.screen = new OwnScreen(phaser.renderer, frame.changes);
    /** @type {Set<string>} */
    this.whyMasked = new Set();
  }

  /** @param {number} level of the ambient @param {import("./screen.js").Pass} [pass] */
  drawUnder(level, pass) {
    const {lights} = this.phaser.scene;
    this.frame.changes.set(lights, "ambientColor", Reflect.construct(lights.ambientColor.constructor, [level, level, level]));
    return this.screen.picture(() => this.phaser.draw(), pass);
  }

  /** A plain draw adds its art times the light. An unknown one follows the light in some other way.
   * @param {import("./screen.js").Draw} draw */
  kindOf({program, shader, isOnScreen, source, destination, equation}) {
    const {gl} = this;
    if (!/\buLight(s|Count)\b/.test(shader) || source === gl.ZERO) return "unlit";
    const adds = equation === gl.FUNC_ADD && (source === gl.ONE || source === gl.SRC_ALPHA) &&
      /** @type {number[]} */ ([gl.ZERO, gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.DST_ALPHA]).includes(destination);
    if (!isOnScreen) this.whyMasked.add("is drawn into a texture");
    else if (!this.phaser.isStockShader(program, shader)) this.whyMasked.add("has a custom light shader");
    else if (!adds) this.whyMasked.add("has a blend mode that does not add");
    else return "plain";
    return "unknown";
  }

  /** The lit art alone. What is unlit still covers or multiplies it, but gives no colour of its own. */
  drawDiffuse() {
    const {gl} = this;
    return this.drawUnder(1, {clearsToBlack: true, edit: (draw) =>
      (draw.isOnScreen && this.kindOf(draw) !== "plain" && draw.source !== gl.DST_COLOR ? {source: gl.ZERO} : undefined)});
  }

  /** @param {import("./shaders.js").NormalRule} rule */
  drawNormals(rule) {
    const {gl} = this;
    return this.drawUnder(1, {clearsToBlack: true, edit: (draw) => {
      if (this.kindOf(draw) === "plain") return {shader: normalsShader(draw.shader, rule), source: gl.ONE, destination: gl.ZERO};
      return draw.isOnScreen ? {source: gl.ZERO, destination: gl.ONE, equation: gl.FUNC_ADD} : undefined;
    }});
  }

  /** The emissive picture, but brighter wherever the other buffers do not tell the whole story.
   * @param {import("./shaders.js").NormalRule} rule @param {number} brightest */
  drawDoubts(rule, brightest) {
    const {gl} = this;
    return this.drawUnder(1, {edit: (draw) => {
      const kind = this.kindOf(draw);
      if (kind === "plain") return {shader: otherNormalsShader(draw.shader, rule, brightest, this.screen)};
      if (kind === "unlit") return undefined;
      return {shader: whiteShader(draw.shader), source: gl.ONE, destination: gl.ONE_MINUS_SRC_ALPHA, equation: gl.FUNC_ADD};
    }});
  }
}

/** @param {Phaser3 | Phaser4} phaser @param {Frame} frame */
function warnOfFlips(phaser, frame) {
  const flipped = phaser.shown().filter((object) => phaser.isLit(object) && object.texture?.dataSource.length &&
    (object.flipX || object.flipY || object.scaleX < 0 || object.scaleY < 0));
  const such = flipped.length ? `, such as ${[...new Set(flipped.map(nameOf))].slice(0, 5).join(", ")}` : "";
  frame.warn(`Phaser does not mirror or turn the normals of some images along with them${such}, so they are lit from ` +
    "the wrong side; paint them flipped, with their own normal maps, or pass fixedNormals: true if that is meant");
}

/** Adds the frame's pictures, and gives the scene's keys that name them.
 * @param {Phaser3 | Phaser4} phaser @param {Frame} frame @param {number} brightest light on any pixel
 * @param {{greenDown?: boolean, fixedNormals?: boolean, trust?: object[]}} options */
export function drawBuffers(phaser, frame, brightest, {greenDown = false, fixedNormals = false, trust = []}) {
  const passes = new Passes(phaser, frame), {changes} = frame;
  frame.add("capture.png", passes.screen.picture(() => phaser.draw()));

  phaser.removeTrusted(changes, trust);
  changes.set(phaser.scene.lights, "lights", []);
  changes.set(phaser.scene.lights, "visibleLights", 0);
  const diffuse = frame.add("diffuse.png", passes.drawDiffuse());
  const dark = passes.drawUnder(0), emissive = frame.addUnlessBlack("emissive.png", dark);
  const calibration = calibrationLevels(brightest).map((level, i) => ({level, picture: frame.add(`ambient-${i}.png`, passes.drawUnder(level))}));

  const followsImage = !fixedNormals && passes.gl.getExtension("OES_standard_derivatives") !== null;
  if (!fixedNormals && !followsImage) frame.warn("this WebGL context has no OES_standard_derivatives, so flipped normals were not checked");
  const rule = {greenDown, followsImage, hasVUp: phaser.hasVUp};
  const normals = passes.drawNormals(rule);
  passes.screen.keep();
  if (followsImage && !areSame(normals, passes.drawNormals({...rule, followsImage: false}))) warnOfFlips(phaser, frame);

  const doubts = passes.drawDoubts(rule, brightest), ignore = [];
  if (!areSame(dark, doubts)) {
    ignore.push({path: frame.add("ignore.png", doubts), differs_from: emissive});
    for (const why of passes.whyMasked) frame.warn(`a lit object ${why}; its pixels are ignored`);
    if (!passes.whyMasked.size) frame.warn("pixels where translucent art lies over art with other normals are ignored");
  }
  return {buffers: {diffuse, normals: frame.add("normals.png", normals), emissive}, verify: {calibration, ignore}};
}
