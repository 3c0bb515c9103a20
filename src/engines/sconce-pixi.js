// Sconce's exporter for PixiJS 8. It saves one frame for `sconce verify FOLDER`:
//
//   import {saveFrame} from "./sconce-pixi.js";
//   saveFrame(app, {lights, overlay, ambient: 0x29334d});
//
// It draws the stage twice more, and puts everything back before it returns. Sconce's
// docs/reference/exporters.md has the options and the limits.
import {Color, Matrix, Rectangle, Sprite, VERSION} from "pixi.js";
import {Changes, download, newContext, opaquePicture, packFrame, pixelsUnder, refuse} from "./folder.js";

/**
 * @typedef {import("pixi.js").Container} Container
 * @typedef {{renderer: import("pixi.js").Renderer, stage: Container}} App
 *
 * @typedef {object} Lighting
 * @property {Container} lights the sprites that are added into a texture
 * @property {Sprite} overlay the sprite on the stage that multiplies the picture by that texture
 * @property {import("pixi.js").ColorSource} ambient the colour that the texture starts as
 * @property {"add" | "max" | "screen"} [blend] how the lights are meant to combine; "add" by default
 *
 * @typedef {{matrix: Matrix, tint: number[], alpha: number, blend: string}} Look what a node inherits
 */

const LIGHT_BLENDS = ["add", "max", "screen", "normal"];

/** @param {Container} node */
const shows = (node) => node.visible && node.renderable;

/** @param {Container} node */
const filtersOf = (node) => [node.filters ?? []].flat().filter((filter) => filter.enabled);

/** How far its filters may draw past its bounds. @param {Container} node */
const paddingOf = (node) => filtersOf(node).reduce((sum, filter) => sum + filter.padding, 0);

/** @param {Container} node */
function childrenInOrder(node) {
  const children = node.children.filter(shows);
  return node.sortableChildren ? children.sort((a, b) => a.zIndex - b.zIndex) : children;
}

/** One export. Places are in the canvas's pixels. */
class Export {
  /** @param {App} app @param {Lighting} lighting */
  constructor({renderer, stage}, lighting) {
    this.renderer = renderer;
    this.stage = stage;
    this.lighting = lighting;
    this.canvas = /** @type {HTMLCanvasElement} */ (renderer.canvas);
    this.buffer = lighting.overlay.texture.source;
    this.fromBuffer = new Matrix().scale(this.canvas.width / this.buffer.width, this.canvas.height / this.buffer.height);
    /** @type {Record<string, ImageData>} */
    this.pictures = {};
    /** @type {object[]} */
    this.lights = [];
    /** @type {object[]} */
    this.leftOut = [];
    /** @type {number[][]} */
    this.ignored = [];
    /** @type {string[]} */
    this.warnings = [];
  }

  /** The canvas's pixels that a node may touch, if there are any.
   * @param {Container} node @param {number} padding by filters @param {Matrix} toCanvas */
  areaOf(node, padding, toCanvas) {
    const bounds = node.getBounds().clone();
    bounds.pad(padding);
    bounds.applyMatrix(toCanvas);
    bounds.pad(this.canvas.width / this.buffer.pixelWidth);
    return pixelsUnder(bounds, this.canvas);
  }

  /** @param {Container} node @param {string} why @param {Matrix} toCanvas */
  ignore(node, why, toCanvas) {
    const area = this.areaOf(node, paddingOf(node), toCanvas);
    if (!area) return;
    this.ignored.push(area);
    this.warnings.push(`${node.label || "a container"} ${why}; its pixels are ignored`);
  }

  /** Lists each light that a node is or holds.
   * @param {Container} node @param {string} why @param {Container} culprit it, or a container of it
   * @param {number} padding by the filters above it */
  listLeftOut(node, why, culprit, padding) {
    padding += paddingOf(node);
    const area = node.renderPipeId && this.areaOf(node, padding, this.fromBuffer);
    const reason = `${node === culprit ? "it" : "its container"} ${why}`;
    if (area) this.leftOut.push({name: node.label || undefined, reason, area});
    for (const child of childrenInOrder(node)) this.listLeftOut(child, why, culprit, padding);
  }

  /** Whatever is drawn after the overlay is not lit. */
  ignoreWhatFollows() {
    /** @type {Container} */
    let node = this.lighting.overlay;
    const toCanvas = new Matrix().scale(this.renderer.resolution, this.renderer.resolution);
    for (; node !== this.stage; node = node.parent) {
      if (!node.parent || !shows(node)) refuse("the overlay does not show on the stage");
      if (filtersOf(node.parent).length) refuse("a filter lies over the overlay, and cannot be expressed");
      const siblings = childrenInOrder(node.parent);
      for (const later of siblings.slice(siblings.indexOf(node) + 1))
        this.ignore(later, "is drawn over the lights", toCanvas);
    }
  }

  /** PixiJS filters premultiplied texels, so the picture is saved so, and opaque.
   * @param {import("pixi.js").Texture} texture @param {boolean} mirrored */
  imageOf(texture, mirrored) {
    const name = `light-${texture.uid}${mirrored ? "-mirrored" : ""}.png`;
    if (this.pictures[name]) return name;
    const target = new Sprite(texture), frame = new Rectangle(0, 0, texture.width, texture.height);
    const {pixels, width, height} = this.renderer.extract.pixels(
      {target, frame, clearColor: [0, 0, 0, 1], resolution: texture.source.resolution, antialias: false});
    target.destroy();
    this.pictures[name] = opaquePicture(pixels, width, height, mirrored);
    return name;
  }

  /** @param {Sprite} sprite @param {Look} look @returns {string} why it cannot be expressed, or "" */
  addLight(sprite, {matrix, tint, alpha, blend}) {
    const {width, height, source} = sprite.texture;
    const {a, b, c, d} = matrix, along = Math.hypot(a, b), across = Math.hypot(c, d);
    const shrunk = Math.min(along, across) * this.buffer.pixelWidth / this.canvas.width < source.resolution;
    if (!LIGHT_BLENDS.includes(blend)) return `has the blend mode "${blend}"`;
    if (Math.abs(a * c + b * d) > 1e-4 * along * across) return "is sheared";
    if (shrunk && source.autoGenerateMipmaps) return "is drawn from mipmaps";
    if (sprite.roundPixels || this.renderer.roundPixels) return "has roundPixels";
    if (along * across === 0) return "";
    const meant = this.lighting.blend ?? "add";
    if (blend !== meant) this.warnings.push(`a light has the blend mode "${blend}", and is judged as "${meant}"`);
    const centre = matrix.apply({x: (0.5 - sprite.anchor.x) * width, y: (0.5 - sprite.anchor.y) * height});
    this.lights.push({
      name: sprite.label,
      position: [centre.x, centre.y],
      radius: along * width / 2,
      stretch: [1, across * height / (along * width)],
      rotation: Math.atan2(b, a) * 180 / Math.PI,
      color: tint.map((byte) => byte / 255),
      intensity: Math.floor(alpha * 255) / 255, // PixiJS cuts it to a byte
      image: this.imageOf(sprite.texture, a * d < b * c),
      filter: shrunk ? source.minFilter : source.magFilter,
    });
    return "";
  }

  /** A first thing that covers the texture, and is not added, is how some games draw the ambient.
   * @param {Container} node @param {Look} look */
  isBackdrop(node, look) {
    const {minX, minY, maxX, maxY} = node.getBounds();
    return !this.lights.length && look.blend === "normal" &&
      minX <= 0 && minY <= 0 && maxX >= this.buffer.width && maxY >= this.buffer.height;
  }

  /** @param {Container} node @param {Look} parent */
  readLights(node, parent) {
    node.updateLocalTransform();
    const own = new Color(node.tint).toUint8RgbArray();
    const look = {
      matrix: parent.matrix.clone().append(node.localTransform),
      tint: parent.tint.map((byte, i) => Math.floor(byte * own[i] / 255)),
      alpha: parent.alpha * node.alpha,
      blend: node.blendMode === "inherit" ? parent.blend : node.blendMode,
    };
    let why = "";
    if (filtersOf(node).length || node.mask) why = "has a filter or a mask";
    else if (node.renderPipeId && !this.isBackdrop(node, look))
      why = node instanceof Sprite ? this.addLight(node, look) : "is among the lights, and is no sprite";
    if (why) {
      this.ignore(node, why, this.fromBuffer);
      this.listLeftOut(node, why, node, 0);
    } else {
      for (const child of childrenInOrder(node)) this.readLights(child, look);
    }
  }

  draw() {
    const {width, height} = this.canvas, copy = newContext(width, height);
    this.renderer.render(this.stage);
    copy.fillRect(0, 0, width, height);
    copy.drawImage(this.canvas, 0, 0);
    return copy.getImageData(0, 0, width, height);
  }

  /** The light texture stays as the game last drew it. */
  drawBuffers() {
    const changes = new Changes();
    try {
      changes.set(this.lighting.overlay, "renderable", false);
      this.pictures["diffuse.png"] = this.draw();
    } finally {
      changes.putBack();
    }
    this.pictures["capture.png"] = this.draw();
  }
}

/** The current frame's files. Throws if it cannot be expressed.
 * @param {App} app @param {Lighting} lighting */
export function exportFrame(app, lighting) {
  if (!lighting?.lights || !lighting.overlay || lighting.ambient === undefined)
    refuse("an export needs {lights, overlay, ambient}");
  const job = new Export(app, lighting), {canvas, buffer} = job;
  if (!buffer.format.endsWith("8unorm")) refuse(`the light texture is ${buffer.format}, and not of 8 bits`);
  job.ignoreWhatFollows();
  job.readLights(lighting.lights, {matrix: job.fromBuffer, tint: [255, 255, 255], alpha: 1, blend: "normal"});
  job.drawBuffers();
  return packFrame({
    size: [canvas.width, canvas.height],
    ambient: new Color(lighting.ambient).toRgbArray(),
    light_buffer: {format: "rgb8", scale: 1, size: [buffer.pixelWidth, buffer.pixelHeight],
      filter: buffer.magFilter, blend: lighting.blend ?? "add"},
    buffers: {diffuse: "diffuse.png"},
    lights: job.lights,
    verify: job.ignored.length ? {ignore: job.ignored, left_out: job.leftOut} : {},
  }, job.pictures, `PixiJS ${VERSION}`, job.warnings);
}

/** Downloads them as frame.tar. @param {App} app @param {Lighting} lighting */
export const saveFrame = (app, lighting) => download(() => exportFrame(app, lighting));
