// Phaser's lights, as a scene's.
import {pixelsUnder} from "../folder.js";
import {nameOf} from "./versions.js";
/** @import {Frame} from "../folder.js" */
/** @import {Phaser3, Phaser4} from "./versions.js" */

/** @typedef {import("./versions.js").PhaserLight} Lamp */

const DEGREES = 180 / Math.PI;
/** A height of 0 would turn N.L off, where Phaser's light grazes the picture. */
const GRAZING = 1e-4;
/** Phaser gives a cone a hard edge if the cosines of its half angles are nearer than this. */
const HARD_CONE = 1e-4;

/** @param {{x: number, y: number}} centre @param {number} reach @param {{width: number, height: number}} picture */
const pixelsAround = ({x, y}, reach, picture) =>
  pixelsUnder({minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach}, picture);

/** The camera's transform, as [xx, xy, yx, yy, x, y]. @param {Phaser3 | Phaser4} phaser */
export function viewOf(phaser) {
  const [origin, right, down] = [[0, 0], [1, 0], [0, 1]].map(([x, y]) => phaser.toCanvas({x, y, scrollFactorX: 1, scrollFactorY: 1}));
  return [right.x - origin.x, right.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y];
}

/** @param {Phaser3 | Phaser4} phaser @param {Lamp} light */
function coneOf(phaser, light) {
  const {coneRotation, coneInnerAngle: inner, coneOuterAngle: outer, scrollFactorX, scrollFactorY} = light;
  const from = phaser.toCanvas(light);
  const to = phaser.toCanvas({x: light.x + Math.cos(coneRotation), y: light.y + Math.sin(coneRotation), scrollFactorX, scrollFactorY});
  const isHard = Math.abs(Math.cos(inner / 2) - Math.cos(outer / 2)) < HARD_CONE;
  return {rotation: Math.atan2(to.y - from.y, to.x - from.x) * DEGREES, cone: [inner * DEGREES, (isHard ? inner : outer) * DEGREES]};
}

/** @param {Phaser3 | Phaser4} phaser @param {Lamp} light @param {string} name */
function describeLight(phaser, light, name) {
  const {x, y} = phaser.toCanvas(light), {zoom} = phaser.camera;
  return {
    name,
    position: [x, y],
    radius: Math.abs(light.radius) * zoom,
    color: [light.color.r, light.color.g, light.color.b],
    intensity: Math.abs(light.intensity),
    ...(light.intensity < 0 && {blend: "subtract"}),
    falloff: "1.0 - d * d - h * h",
    height: Math.max(phaser.heightOf(light) * zoom, GRAZING),
    ...(light.coneEnabled && coneOf(phaser, light)),
  };
}

/** Says why, if it is not. @param {Phaser3 | Phaser4} phaser @param {Frame} frame @param {Lamp} light @param {string} name */
function isExpressed(phaser, frame, light, name) {
  const height = phaser.heightOf(light);
  if (!Number.isFinite(light.x + light.y + light.radius + light.intensity + height))
    frame.warn(`${name} was switched off for the capture: its place, radius or intensity is not a number`);
  else if (height < 0)
    frame.leaveOut(name, "it lies behind the picture", pixelsAround(phaser.toCanvas(light), light.radius * phaser.camera.zoom, phaser.renderer));
  else return true;
  return false;
}

/** A PointLight is a glow that is drawn over the picture, and lights nothing.
 * @param {Phaser3 | Phaser4} phaser @param {Frame} frame */
function switchOffGlows(phaser, frame) {
  for (const glow of phaser.shown().filter((object) => object.type === "PointLight")) {
    const {tx: x, ty: y} = glow.getWorldTransformMatrix(), {scrollFactorX, scrollFactorY} = glow;
    const reach = Reflect.get(glow, "radius") * phaser.camera.zoom;
    frame.changes.set(glow, "visible", false);
    frame.leaveOut(nameOf(glow), "it is a PointLight, a glow over the picture",
      pixelsAround(phaser.toCanvas({x, y, scrollFactorX, scrollFactorY}), reach, phaser.renderer));
  }
}

/** @param {Phaser3 | Phaser4} phaser @param {Frame} frame @param {(light: Lamp) => string} nameOfLight */
function noteTheCap({scene: {lights}, camera}, frame, nameOfLight) {
  const drawn = () => /** @type {{light: Lamp}[]} */ (/** @type {unknown} */ (lights.getLights(camera))).map(({light}) => light);
  const withinCap = drawn();
  const inView = frame.changing(() => {
    frame.changes.set(/** @type {{maxLights: number}} */ (lights), "maxLights", Infinity);
    return drawn();
  });
  frame.meta.light_cap = {most: lights.maxLights, items: [{name: "the camera", lights: inView.length}]};
  const dropped = inView.filter((light) => !withinCap.includes(light)).map(nameOfLight);
  if (dropped.length) frame.warn(`Phaser draws only ${lights.maxLights} lights, its maxLights, and drops ${dropped.join(", ")}`);
}

/** All of them, also those past maxLights. No pixel gets more light than `brightest`.
 * @param {Phaser3 | Phaser4} phaser @param {Frame} frame */
export function describeLights(phaser, frame) {
  const manager = phaser.scene.lights, all = /** @type {Lamp[]} */ (manager.lights);
  /** @param {Lamp} light */
  const nameOfLight = (light) => light.name || `light-${all.indexOf(light)}`;
  const shown = all.filter((light) => light.willRender(phaser.camera));
  const expressed = shown.filter((light) => isExpressed(phaser, frame, light, nameOfLight(light)));
  frame.changes.set(manager, "lights", expressed);
  switchOffGlows(phaser, frame);
  noteTheCap(phaser, frame, nameOfLight);

  const lights = expressed.map((light) => describeLight(phaser, light, nameOfLight(light)));
  const {r, g, b} = manager.ambientColor;
  return {lights, brightest: lights.reduce((sum, {color, intensity}) => sum + Math.max(...color) * intensity, Math.max(r, g, b))};
}
