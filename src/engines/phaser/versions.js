// All that differs between Phaser 3 and Phaser 4.
import {refuse} from "../folder.js";
/** @import {Changes, Frame} from "../folder.js" */

/**
 * The types are Phaser 3's, with what Phaser 4 adds and what is private.
 * @typedef {Phaser.GameObjects.Components.TransformMatrix} Transform
 * @typedef {{x: number, y: number, scrollFactorX: number, scrollFactorY: number}} WorldPoint
 * @typedef {{getActive(): {active: boolean}[]}} FilterList
 * @typedef {{internal: FilterList, external: FilterList}} Filters
 * @typedef {Phaser.Cameras.Scene2D.Camera & {matrix: Transform, matrixCombined: Transform, filters: Filters,
 *   forceComposite: boolean, _follow: unknown, preRender(): void}} View
 * @typedef {Phaser.GameObjects.Image & {list?: Drawn[], lighting?: boolean, selfShadow?: {enabled: boolean | null},
 *   renderFilters: boolean, willRenderFilters?(): boolean}} Drawn any object of a display list
 * @typedef {Phaser.GameObjects.Light & {name?: string, z: number, coneEnabled?: boolean, coneRotation: number,
 *   coneInnerAngle: number, coneOuterAngle: number}} PhaserLight
 * @typedef {{getNode(name: string): {programManager: {getAddition(name: string): {additions: Record<string, string>}}}}} RenderNodes
 * @typedef {Phaser.Renderer.WebGL.WebGLRenderer & {renderNodes: RenderNodes}} Renderer
 */

/** @param {Drawn} object */
export const nameOf = (object) => object.name || object.type;

class AnyPhaser {
  /** @param {Phaser.Scene} scene @param {string} name */
  constructor(scene, name) {
    this.scene = scene;
    this.name = name;
    this.camera = /** @type {View} */ (scene.cameras.main);
    this.renderer = /** @type {Renderer} */ (scene.sys.renderer);
  }

  /** What the camera draws of these objects, and of all that they hold.
   * @param {Drawn[]} [roots] @returns {Drawn[]} */
  shown(roots = /** @type {Drawn[]} */ (this.scene.children.list)) {
    return roots.filter((object) => object.willRender(this.camera)).flatMap((object) => [object, ...this.shown(object.list ?? [])]);
  }

  /** A camera moves toward what it follows each time that it draws. @param {Changes} changes */
  holdCamera(changes) {
    changes.set(this.camera, "_follow", null);
    changes.set(this.scene.cameras, "cameras", [this.camera]);
    this.camera.preRender();
  }

  draw() {
    this.renderer.preRender();
    this.scene.sys.render(this.renderer);
    this.renderer.postRender();
  }
}

export class Phaser3 extends AnyPhaser {
  /** Whether v grows toward the top of an image. */
  hasVUp = false;

  get stock() {
    return this.renderer.pipelines.get("Light2D");
  }

  /** @param {Drawn} object */
  isLit(object) {
    return object.pipeline instanceof this.stock.constructor;
  }

  /** @param {WebGLProgram} program */
  isStockShader(program) {
    return this.stock.shaders.some((shader) => (shader.program.webGLProgram ?? shader.program) === program);
  }

  /** @param {WorldPoint} point */
  toCanvas({x, y, scrollFactorX, scrollFactorY}) {
    const {matrix, scrollX, scrollY} = this.camera;
    return matrix.transformPoint(x - scrollX * scrollFactorX, y - scrollY * scrollFactorY);
  }

  /** Before the zoom. Light.frag has it as a constant. */
  heightOf() {
    return 0.05 * Math.min(this.renderer.width, this.renderer.height);
  }

  /** An effect on something unlit stays, since that shows the same under any light.
   * @param {Frame} frame @param {object[]} trusted */
  switchOffEffects(frame, trusted) {
    /** @param {Drawn | View} owner @param {string} name */
    const switchOff = (owner, name) => {
      if (owner.postPipelines?.some((effect) => !trusted.includes(effect))) {
        this.keepPostPipelines(frame.changes, owner, trusted);
        frame.saySwitchedOff(`${name}'s post effect`);
      }
      if (owner.mask && "bitmapMask" in owner.mask) {
        frame.changes.set(/** @type {{mask: unknown}} */ (owner), "mask", null);
        frame.saySwitchedOff(`${name}'s bitmap mask`);
      }
    };
    switchOff(this.camera, "the camera");
    for (const object of this.shown())
      if (this.shown([object]).some((part) => this.isLit(part))) switchOff(object, nameOf(object));
  }

  /** @param {Changes} changes @param {Drawn | View} owner @param {object[]} kept */
  keepPostPipelines(changes, owner, kept) {
    changes.set(owner, "postPipelines", owner.postPipelines.filter((effect) => kept.includes(effect)));
    changes.set(owner, "hasPostPipeline", owner.postPipelines.length > 0);
  }

  /** What is trusted shows in the capture alone, so that it fails if it does change something.
   * @param {Changes} changes @param {object[]} trusted */
  removeTrusted(changes, trusted) {
    this.keepPostPipelines(changes, this.camera, []);
    for (const object of this.shown())
      if (this.isLit(object) && trusted.includes(object.pipeline)) changes.set(object, "pipeline", this.stock);
  }
}

export class Phaser4 extends AnyPhaser {
  hasVUp = true;

  /** @param {Drawn} object */
  isLit(object) {
    return object.lighting === true;
  }

  /** @param {WebGLProgram} _program @param {string} fragmentShader */
  isStockShader(_program, fragmentShader) {
    const {programManager} = this.renderer.renderNodes.getNode("BatchHandlerQuad");
    return ["DefineLights", "ApplyLighting"].every((name) =>
      fragmentShader.includes(programManager.getAddition(name).additions.fragmentHeader.replaceAll("\r", "")));
  }

  /** @param {WorldPoint} point */
  toCanvas({x, y, scrollFactorX, scrollFactorY}) {
    const {matrixCombined, scrollX, scrollY} = this.camera;
    return matrixCombined.transformPoint(x + scrollX * (1 - scrollFactorX), y + scrollY * (1 - scrollFactorY));
  }

  /** @param {PhaserLight} light */
  heightOf(light) {
    return light.z;
  }

  get cameraFilters() {
    return [...this.camera.filters.internal.getActive(), ...this.camera.filters.external.getActive()];
  }

  /** @param {Frame} frame @param {object[]} trusted */
  switchOffEffects(frame, trusted) {
    const {changes} = frame, {camera} = this;
    for (const filter of this.cameraFilters.filter((one) => !trusted.includes(one))) {
      changes.set(filter, "active", false);
      frame.saySwitchedOff("the camera's post effect");
    }
    if (camera.alpha < 1) frame.saySwitchedOff("the camera's alpha");
    changes.set(camera, "alpha", 1);
    changes.set(camera, "forceComposite", false);
    for (const object of this.shown()) {
      if (object.willRenderFilters?.() && this.shown([object]).some((part) => this.isLit(part))) {
        changes.set(object, "renderFilters", false);
        frame.saySwitchedOff(`${nameOf(object)}'s post effect`);
      }
      // It makes a light's share depend on the art's brightness, which no factor of a light does.
      if (this.isLit(object) && object.selfShadow && (object.selfShadow.enabled ?? Reflect.get(this.scene.game.config, "selfShadow"))) {
        changes.set(object.selfShadow, "enabled", false);
        frame.saySwitchedOff(`${nameOf(object)}'s selfShadow`);
      }
    }
  }

  /** @param {Changes} changes */
  removeTrusted(changes) {
    for (const filter of this.cameraFilters) changes.set(filter, "active", false);
  }
}

/** A bundle may keep Phaser's version to itself, so the renderer's parts tell the two apart.
 * @param {Phaser.Scene} scene */
export function phaserOf(scene) {
  const known = "this exporter knows Phaser 3, from 3.60, and Phaser 4";
  /** @type {string | undefined} */
  const version = Reflect.get(globalThis, "Phaser")?.VERSION;
  const [major, minor] = version?.split(".").map(Number) ?? [];
  if (major < 3 || major > 4 || (major === 3 && minor < 60)) refuse(`this is Phaser ${version}; ${known}`);
  const renderer = /** @type {Partial<Renderer> | undefined} */ (scene?.sys?.game?.renderer);
  if (!renderer) refuse(`expected a scene of a running Phaser game, got ${scene?.constructor?.name ?? scene}`);
  if (!renderer.gl) refuse("this game draws with Phaser's Canvas renderer, which has no lights");
  if (renderer.renderNodes) return new Phaser4(scene, `Phaser ${version ?? 4}`);
  if (renderer.pipelines?.FX_PIPELINE !== undefined) return new Phaser3(scene, `Phaser ${version ?? 3}`);
  return refuse(`this Phaser's renderer has neither Phaser 3.60's pipelines nor Phaser 4's render nodes; ${known}`);
}
