// The pictures of lights, which PixiJS draws for the exporter. Their colours are times their alpha.
import * as PIXI from "pixi.js";
import {blackPicture, newContext, opaquePicture} from "../folder.js";
/** @import {Frame} from "../folder.js" */

/** A GPU may snap a vertex to either side of where it lies, by up to this much of a pixel. */
const SNAP = 1 / 16;
/** Moving a gradient that little changes it by no more than these codes. A hard edge changes by more. */
const GRADIENT_CODES = 2;

/** @param {ImageData} picture */
function contextWith(picture) {
  const context = newContext(picture.width, picture.height);
  context.putImageData(picture, 0, 0);
  return context;
}

/** Its alpha, as grey. @param {ImageData} picture */
function alphaOf(picture) {
  const context = contextWith(picture), {width, height} = picture;
  for (const [operation, color] of /** @type {const} */ ([["source-in", "#fff"], ["destination-over", "#000"]])) {
    Object.assign(context, {globalCompositeOperation: operation, fillStyle: color});
    context.fillRect(0, 0, width, height);
  }
  return context.getImageData(0, 0, width, height);
}

/** @param {ImageData} picture */
const colorsOf = ({data, width, height}) => opaquePicture(data, width, height, false);

export class LightPictures {
  /** @param {PIXI.Renderer} renderer @param {Frame} frame */
  constructor(renderer, frame) {
    this.renderer = renderer;
    this.frame = frame;
    /** @type {Map<string, string | object>} */
    this.known = new Map();
    /** @type {CanvasRenderingContext2D | undefined} */
    this.edges = undefined;
  }

  /** @param {PIXI.Container} node which is destroyed @param {PIXI.Matrix} transform to the picture's pixels
   * @param {{width: number, height: number, antialias?: boolean}} like */
  draw(node, transform, {width, height, antialias = false}) {
    const target = PIXI.RenderTexture.create({width, height, antialias, resolution: 1});
    const container = new PIXI.Container({children: [node]});
    this.renderer.render({container, target, transform, clearColor: [0, 0, 0, 0]});
    const {pixels} = this.renderer.extract.pixels(target);
    container.destroy({children: true, context: false});
    target.destroy(true);
    return new ImageData(new Uint8ClampedArray(pixels), width, height);
  }

  /** A light's `image`. Only a light that covers what is under it needs its alpha, and one that erases has
   * nothing else.
   * @param {string} key the same for the same picture @param {string} blend @param {() => ImageData} drawing */
  imageOf(key, blend, drawing) {
    const use = `${key} ${blend}`, name = `light-${this.known.size}`;
    if (!this.known.has(use)) {
      const picture = drawing();
      const alpha = ["normal", "erase"].includes(blend) && this.frame.add(`${name}-alpha.png`, alphaOf(picture));
      const path = blend === "erase" ? alpha : this.frame.add(`${name}.png`, colorsOf(picture));
      this.known.set(use, alpha ? {path, alpha} : `${path}`);
    }
    return this.known.get(use);
  }

  white() {
    return this.imageOf("white", "add", () => new ImageData(new Uint8ClampedArray([255, 255, 255, 255]), 1, 1));
  }

  /** A rectangle of a texture's texels, with those beside it that a filter may read.
   * @param {PIXI.TextureSource} source @param {PIXI.Rectangle} texels @param {string} blend */
  partOf(source, texels, blend) {
    const padded = texels.clone().pad(1).fit(new PIXI.Rectangle(0, 0, source.pixelWidth, source.pixelHeight));
    const toPicture = new PIXI.Matrix().scale(source.resolution, source.resolution).translate(-padded.x, -padded.y);
    const image = this.imageOf(`${source.uid} ${padded}`, blend, () => {
      const whole = new PIXI.Texture({source}), picture = this.draw(new PIXI.Sprite(whole), toPicture, padded);
      whole.destroy();
      return picture;
    });
    if (padded.width === texels.width && padded.height === texels.height) return {image};
    return {image, source: [texels.x - padded.x, texels.y - padded.y, texels.width, texels.height], edge: "atlas"};
  }

  /** Notes the pixels that change when a shape moves as far as a GPU may snap it.
   * @param {(x: number, y: number) => ImageData} drawMoved @param {number[]} area on the canvas */
  noteEdges(drawMoved, [x, y, width, height]) {
    const {canvas} = this.renderer;
    this.edges ??= contextWith(blackPicture(canvas.width, canvas.height));
    this.edges.globalCompositeOperation = "lighten";
    for (const down of [SNAP, -SNAP]) {
      const [before, after] = [drawMoved(SNAP, down), drawMoved(-SNAP, -down)];
      for (const channelsOf of [colorsOf, alphaOf]) {
        const difference = contextWith(channelsOf(before));
        difference.globalCompositeOperation = "difference";
        difference.drawImage(contextWith(channelsOf(after)).canvas, 0, 0);
        this.edges.drawImage(difference.canvas, x, y, width, height);
      }
    }
  }

  /** The scene's `ignore`. */
  masks() {
    if (!this.edges) return [];
    const {width, height} = this.edges.canvas, {frame} = this;
    return [{path: frame.add("ignore.png", this.edges.getImageData(0, 0, width, height)),
      differs_from: frame.add("black.png", blackPicture(width, height)), by: GRADIENT_CODES}];
  }
}
