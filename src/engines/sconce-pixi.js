// Sconce's exporter for PixiJS 8. It saves one frame for `sconce verify`:
//
//   import {saveFrame} from "./sconce-pixi.js";
//   saveFrame(app, {lights, overlay, ambient: 0x29334d});
//
// It draws the stage a few more times, and puts everything back before it returns. Sconce's
// docs/reference/exporters.md has the options and the limits.
import * as PIXI from "pixi.js";
import {download, Frame, newContext, refuse} from "./folder.js";
import {LightReader} from "./pixi/lights.js";
import {whileExporting} from "./pixi/redrawn.js";
import {filtersOf, shows} from "./pixi/tree.js";

/**
 * @typedef {{renderer: PIXI.Renderer, stage: PIXI.Container}} App
 *
 * @typedef {object} Lighting
 * @property {PIXI.Container} lights what is drawn into a texture
 * @property {PIXI.Sprite} overlay the sprite on the stage that multiplies the picture by that texture
 * @property {PIXI.ColorSource} ambient the colour that the texture starts as
 * @property {"add" | "max" | "screen"} [blend] how all the lights are meant to combine; by default, as each says
 */

/** @param {App} app @param {Lighting} lighting */
function checkGiven(app, lighting) {
  if (!PIXI.VERSION.startsWith("8.")) refuse(`this is PixiJS ${PIXI.VERSION}; this exporter knows PixiJS 8`);
  if (!app?.renderer || !app.stage) refuse(`expected a PixiJS application, got ${app?.constructor?.name ?? app}`);
  if (!(app.renderer instanceof PIXI.AbstractRenderer))
    refuse(`the game runs on another copy of PixiJS than the ${PIXI.VERSION} that this exporter imported`);
  if (app.renderer.name !== "webgl")
    refuse(`this game draws with PixiJS's ${app.renderer.name} renderer, and the exporter knows only WebGL; start it with preference: "webgl"`);
  if (!lighting?.lights || !lighting.overlay || lighting.ambient === undefined) refuse("an export needs {lights, overlay, ambient}");
  const {format} = lighting.overlay.texture.source;
  if (!format.endsWith("8unorm")) refuse(`the light texture is ${format}, and not of 8 bits`);
}

/** @param {App} app @param {PIXI.Container} overlay @param {Frame} frame */
function switchOffFilters({stage}, overlay, frame) {
  for (let node = /** @type {PIXI.Container | null} */ (overlay); ; node = node.parent) {
    if (!node || !shows(node)) refuse("the overlay does not show on the stage");
    if (filtersOf(node).length) {
      frame.changes.set(node, "filters", []);
      frame.saySwitchedOff(`the filter on ${node === stage ? "the stage" : node.label || "a container"}`);
    }
    if (node === stage) return;
  }
}

/** @param {App} app */
function drawStage({renderer, stage}) {
  const canvas = /** @type {HTMLCanvasElement} */ (renderer.canvas), {width, height} = canvas;
  const copy = newContext(width, height);
  renderer.render(stage);
  copy.fillRect(0, 0, width, height);
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, width, height);
}

/** Gives the overlay a texture like its own, so that the game's stays as it was drawn.
 * @param {App} app @param {PIXI.Sprite} overlay @param {Frame} frame
 * @param {PIXI.Container} container @param {PIXI.ColorSource} color that it starts as */
function showOnOverlay({renderer}, overlay, frame, container, color) {
  const {width, height, resolution, antialias, magFilter: scaleMode} = overlay.texture.source;
  const target = PIXI.RenderTexture.create({width, height, resolution, antialias, scaleMode});
  frame.changes.undos.push(() => target.destroy(true));
  frame.changing(() => {
    frame.changes.set(container, "visible", true);
    renderer.render({container, target, clearColor: new PIXI.Color(color).toArray()});
  });
  frame.changes.set(overlay, "texture", target);
}

/** What is drawn after the overlay, such as a HUD, shows even where there is no light.
 * @param {App} app @param {PIXI.Sprite} overlay @param {Frame} frame */
function drawBuffers(app, overlay, frame) {
  frame.changes.set(overlay, "alpha", 1);
  frame.changes.set(overlay, "tint", 0xffffff);
  frame.changes.set(overlay, "blendMode", "multiply");
  /** @param {number} byte */
  const drawUnder = (byte) => frame.changing(() => {
    showOnOverlay(app, overlay, frame, new PIXI.Container(), byte * 0x010101);
    return drawStage(app);
  });
  const diffuse = frame.add("diffuse.png", drawUnder(255)), emissive = frame.addUnlessBlack("emissive.png", drawUnder(0));
  if (!emissive) return {buffers: {diffuse}};
  const buffers = {diffuse: {path: diffuse, minus: [emissive]}, emissive};
  const calibration = [64, 128].map((byte, i) => ({level: byte / 255, picture: frame.add(`ambient-${i}.png`, drawUnder(byte))}));
  return {buffers, calibration: [...calibration, {level: 1, picture: diffuse}]};
}

/** @param {App} app @param {Lighting} lighting @param {Frame} frame */
function packFrame(app, lighting, frame) {
  const {overlay} = lighting, {width, height} = app.renderer.canvas, buffer = overlay.texture.source;
  switchOffFilters(app, overlay, frame);
  const reader = new LightReader(app.renderer, lighting, frame);
  reader.read();
  // Only then is the texture drawn again, since one that the game left stale should fail.
  if (frame.leftOut.length) showOnOverlay(app, overlay, frame, reader.lights.length ? lighting.lights : new PIXI.Container(), lighting.ambient);
  frame.add("capture.png", drawStage(app));
  const {buffers, calibration} = drawBuffers(app, overlay, frame);
  const {a, b, c, d, tx, ty} = reader.find(lighting.lights).matrix.prepend(reader.toCanvas);
  return frame.pack({
    size: [width, height],
    ambient: new PIXI.Color(lighting.ambient).toRgbArray(),
    light_buffer: {format: "rgb8", scale: 1, size: [buffer.pixelWidth, buffer.pixelHeight], filter: buffer.magFilter, blend: lighting.blend ?? "add"},
    buffers,
    lights: reader.lights,
    verify: {calibration, ignore: reader.pictures.masks(), left_out: frame.leftOut},
  }, [a, b, c, d, tx, ty]);
}

/** The current frame's files. Throws if it cannot be expressed.
 * @param {App} app @param {Lighting} lighting */
export function exportFrame(app, lighting) {
  checkGiven(app, lighting);
  const frame = new Frame(`PixiJS ${PIXI.VERSION}`);
  return whileExporting(() => {
    try {
      return frame.changing(() => packFrame(app, lighting, frame));
    } finally {
      app.renderer.render(app.stage); // the canvas held the last of the buffers
    }
  });
}

/** Downloads them as frame.tar. @param {App} app @param {Lighting} lighting */
export const saveFrame = (app, lighting) => download(() => exportFrame(app, lighting));
