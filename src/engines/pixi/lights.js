// What is drawn into the light texture, as a scene's lights.
import * as PIXI from "pixi.js";
import {pixelsUnder} from "../folder.js";
import {LightPictures} from "./pictures.js";
import {wasDrawnInThisFrame} from "./redrawn.js";
import {cornersOf, placeTexture, plainShapesOf, texturesOf} from "./shapes.js";
import {colorOf, drawnWithin, filtersOf, lookOf, multiplyShades, pathOf, shadeOf} from "./tree.js";
/** @import {Frame} from "../folder.js" */

/** @typedef {import("./tree.js").Look & {name: string}} Found its matrix leads to the light texture's pixels */

/** Erasing the texture lets the picture under the overlay through, as white does.
 * @type {Record<string, string>} */
const BLENDS = {add: "add", max: "max", screen: "screen", normal: "mix", erase: "mix"};
const REDRAWN = "is made of a texture that was drawn in this frame, and may hold its own shadows";

export class LightReader {
  /** @param {PIXI.Renderer} renderer
   * @param {{lights: PIXI.Container, overlay: PIXI.Sprite, blend?: string}} lighting @param {Frame} frame */
  constructor(renderer, {lights, overlay, blend}, frame) {
    this.renderer = renderer;
    this.root = lights;
    this.meantBlend = blend;
    this.frame = frame;
    this.buffer = overlay.texture.source;
    this.toCanvas = new PIXI.Matrix().scale(renderer.canvas.width / this.buffer.pixelWidth, renderer.canvas.height / this.buffer.pixelHeight);
    this.pictures = new LightPictures(renderer, frame);
    this.hasErased = false;
    /** @type {object[]} */
    this.lights = [];
  }

  /** @param {PIXI.Container} node @returns {Found} */
  find(node) {
    const look = lookOf(node, this.root), {resolution} = this.buffer;
    return {...look, matrix: look.matrix.scale(resolution, resolution), name: pathOf(node, this.root)};
  }

  /** In the light texture's pixels. @param {PIXI.Container} node @param {Found} found */
  boundsOf(node, {matrix}) {
    const bounds = node.getLocalBounds().clone();
    bounds.applyMatrix(matrix);
    return bounds;
  }

  /** @param {Found} found @param {PIXI.Matrix} place of its own square, in the light texture's pixels
   * @param {import("./tree.js").Shade[]} shades @param {object} keys */
  add({name, blend: given}, place, shades, keys) {
    const {a, b, c, d, tx, ty} = place.clone().prepend(this.toCanvas), radius = Math.hypot(a, b);
    if (a * d === b * c) return;
    if (!Number.isFinite(a + b + c + d + tx + ty)) return this.frame.warn(`${name} is not drawn: its place or size is not a number`);
    const blend = this.meantBlend ?? BLENDS[given], {color, alpha} = colorOf(shades);
    const isRound = a === d && a > 0 && b === 0 && c === 0;
    this.hasErased ||= given === "erase";
    this.lights.push({
      name,
      position: [tx, ty],
      radius,
      ...(!isRound && {matrix: [a, b, c, d].map((part) => part / radius)}),
      ...(given !== "erase" && {color}),
      [blend === "mix" ? "opacity" : "intensity"]: alpha,
      ...(blend !== (this.meantBlend ?? "add") && {blend}),
      ...(blend === "mix" && "image" in keys && {premultiplied: true}),
      ...keys,
    });
  }

  /** @param {PIXI.Sprite} sprite @param {Found} found @returns {string} why it cannot be expressed, or "" */
  addSprite(sprite, found) {
    const {texture, texture: {source}} = sprite;
    if (wasDrawnInThisFrame(texture)) return REDRAWN;
    const corners = cornersOf(sprite).map((corner) => found.matrix.apply(corner));
    if (sprite.roundPixels || this.renderer.roundPixels) {
      if (corners.some(({x, y}) => [x, y].some((part) => Math.abs(part - Math.floor(part) - 0.5) < 1e-3)))
        return "has roundPixels, and lies halfway between two pixels";
      for (const corner of corners) corner.set(Math.round(corner.x), Math.round(corner.y));
      const [p, q, r, s] = corners;
      if (p.x + r.x !== q.x + s.x || p.y + r.y !== q.y + s.y) return "is bent by roundPixels";
    }
    const placed = placeTexture(texture, corners);
    if (!placed) return "shows a part of its texture that is not made of whole texels";
    const {place, texels} = placed;
    const isShrunk = Math.min(Math.hypot(place.a, place.b) / texels.width, Math.hypot(place.c, place.d) / texels.height) < 0.5 - 1e-6;
    if (isShrunk && source.autoGenerateMipmaps) return "is drawn from mipmaps";
    this.add(found, place, [found.group, found.own],
      {...this.pictures.partOf(source, texels, found.blend), filter: isShrunk ? source.minFilter : source.magFilter});
    return "";
  }

  /** Any other Graphics is drawn by itself, on the light texture's own grid.
   * @param {PIXI.Graphics} graphics @param {Found} found */
  addDrawnShape(graphics, found) {
    const {pixelWidth, pixelHeight, antialias} = this.buffer, {blend, own} = found;
    const area = pixelsUnder(this.boundsOf(graphics, found).pad(2), {width: pixelWidth, height: pixelHeight});
    if (!area) return;
    const [x, y, width, height] = area;
    /** @param {number} right @param {number} down */
    const drawMoved = (right, down) => this.pictures.draw(
      new PIXI.Graphics({context: graphics.context, tint: Uint8Array.from(own.tint), alpha: own.alpha, roundPixels: graphics.roundPixels,
        blendMode: /** @type {PIXI.BLEND_MODES} */ (blend === "erase" ? "normal" : blend)}),
      found.matrix.clone().translate(right - x, down - y), {width, height, antialias});
    const image = this.pictures.imageOf(`shape ${graphics.uid}`, blend, () => drawMoved(0, 0));
    this.add(found, new PIXI.Matrix(width / 2, 0, 0, height / 2, x + width / 2, y + height / 2), [found.group], {image, filter: "nearest"});
    const {a: across, d: down} = this.toCanvas;
    this.pictures.noteEdges(drawMoved, [x * across, y * down, width * across, height * down]);
  }

  /** @param {PIXI.Graphics} graphics @param {Found} found @returns {string} why it cannot be expressed, or "" */
  addGraphics(graphics, found) {
    if (graphics.context.customShader) return "has a shader";
    if (texturesOf(graphics).some((texture) => texture && wasDrawnInThisFrame(texture))) return REDRAWN;
    const shapes = !graphics.roundPixels && !this.renderer.roundPixels && !this.buffer.antialias && plainShapesOf(graphics);
    if (!shapes) this.addDrawnShape(graphics, found);
    for (const [i, {place, falloff, color, alpha}] of (shapes || []).entries()) {
      const fill = shadeOf(color, alpha), {isBatchable} = this.renderer.graphicsContext.updateGpuContext(graphics.context);
      this.add({...found, name: i ? `${found.name}#${i}` : found.name}, place.prepend(found.matrix),
        isBatchable ? [found.group, multiplyShades(found.own, fill)] : [found.group, found.own, fill],
        falloff ? {falloff} : {image: this.pictures.white()});
    }
    return "";
  }

  /** A first rectangle that covers the texture, and is not added, is how some games draw the ambient.
   * @param {PIXI.Container} node @param {Found} found */
  isBackdrop(node, found) {
    const {minX, minY, maxX, maxY} = this.boundsOf(node, found);
    const isFlat = node instanceof PIXI.Sprite ? node.texture === PIXI.Texture.WHITE
      : node instanceof PIXI.Graphics && plainShapesOf(node)?.map((shape) => !shape.falloff).join() === "true";
    return isFlat && !this.lights.length && found.blend === "normal" && colorOf([found.group, found.own]).alpha === 1 &&
      minX <= 0 && minY <= 0 && maxX >= this.buffer.pixelWidth && maxY >= this.buffer.pixelHeight;
  }

  /** @param {PIXI.Container} node @param {Found} found @returns {string} why it cannot be expressed, or "" */
  addNode(node, found) {
    const {blend, name} = found;
    if (filtersOf(node).length || node.mask) return "has a filter or a mask";
    if (node.isCachedAsTexture) return "is cached as a texture";
    if (!node.renderPipeId || this.isBackdrop(node, found)) return "";
    if (!BLENDS[blend]) return `has the blend mode "${blend}"`;
    if (this.hasErased && blend !== "erase") return "is drawn after a light that erases";
    if (found.isBlendLost) this.frame.warn(`PixiJS does not hand a render group's blend mode "${blend}" down; set it on each light`);
    if (this.meantBlend && blend !== this.meantBlend) this.frame.warn(`${name} has the blend mode "${blend}", and is judged as "${this.meantBlend}"`);
    if (node instanceof PIXI.Sprite) return this.addSprite(node, found);
    return node instanceof PIXI.Graphics ? this.addGraphics(node, found) : "is neither a Sprite nor a Graphics";
  }

  /** Lists each light that a node is or holds. @param {PIXI.Container} node @param {string} why
   * @param {PIXI.Container} culprit it, or a container of it @param {number} padding by the filters above it */
  listLeftOut(node, why, culprit, padding) {
    const found = this.find(node);
    if (!found.isShown) return;
    padding += filtersOf(node).reduce((sum, filter) => sum + filter.padding * this.buffer.resolution, 0);
    const bounds = this.boundsOf(node, found).pad(padding + 1);
    bounds.applyMatrix(this.toCanvas);
    if (node.renderPipeId) this.frame.leaveOut(found.name, `${node === culprit ? "it" : "its container"} ${why}`, pixelsUnder(bounds, this.renderer.canvas));
    for (const child of drawnWithin(node)) this.listLeftOut(child, why, culprit, padding);
  }

  /** @param {PIXI.Container} [node] */
  read(node = this.root) {
    const found = this.find(node);
    if (!found.isShown || !node.includeInBuild) return; // a mask is in the tree, and is not drawn
    const why = this.addNode(node, found);
    if (why) {
      this.listLeftOut(node, why, node, 0);
      this.frame.changes.set(node, "visible", false);
    } else {
      for (const child of drawnWithin(node)) this.read(child);
    }
  }
}
