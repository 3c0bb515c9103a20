// Where a sprite's or a Graphics' shapes lie. Each is placed by a matrix that takes a light's own square,
// from -1 to 1, to the node.
import * as PIXI from "pixi.js";

/** PixiJS draws an ellipse as a polygon, with this many sides in each quarter.
 * @param {number} halfWidth @param {number} halfHeight */
const sidesInQuarter = (halfWidth, halfHeight) => Math.ceil(2.3 * Math.sqrt(halfWidth + halfHeight));

/** 1 inside a regular polygon that has a corner on +x. @param {number} quarter its sides in each quarter */
function polygonFalloff(quarter) {
  const side = (Math.PI / 2 / quarter).toPrecision(8), apothem = Math.cos(Math.PI / 4 / quarter).toPrecision(8);
  return `step(d * cos(angle - (floor(angle / ${side}) + 0.5) * ${side}), ${apothem})`;
}

/** @param {PIXI.ShapePrimitive} shape @returns {{place: PIXI.Matrix, falloff?: string} | undefined} */
function plainShape(shape) {
  if (shape instanceof PIXI.Rectangle) {
    const {x, y, width, height} = shape;
    return {place: new PIXI.Matrix(Math.max(width, 0) / 2, 0, 0, Math.max(height, 0) / 2, x + width / 2, y + height / 2)};
  }
  if (!(shape instanceof PIXI.Circle || shape instanceof PIXI.Ellipse)) return undefined;
  const [across, down] = (shape instanceof PIXI.Circle ? [shape.radius, shape.radius] : [shape.halfWidth, shape.halfHeight]).map((half) => Math.max(half, 0));
  return {place: new PIXI.Matrix(across, 0, 0, down, shape.x, shape.y), falloff: polygonFalloff(sidesInQuarter(across, down))};
}

/** Its shapes, if all are circles, ellipses and rectangles that are filled with one colour.
 * @param {PIXI.Graphics} graphics */
export function plainShapesOf(graphics) {
  const shapes = [];
  for (const {action, data} of graphics.context.instructions) {
    if (action !== "fill" || data.hole || data.style.texture !== PIXI.Texture.WHITE) return undefined;
    for (const {shape, transform, holes} of data.path.shapePath.shapePrimitives) {
      const plain = !holes && plainShape(shape);
      if (!plain) return undefined;
      if (transform) plain.place.prepend(transform);
      shapes.push({...plain, color: data.style.color, alpha: data.style.alpha});
    }
  }
  return shapes;
}

/** @param {PIXI.Graphics} graphics */
export const texturesOf = (graphics) =>
  graphics.context.instructions.map((one) => (one.action === "texture" ? one.data.image : one.data.style.texture));

/** The corners of its quad, clockwise from the top left. A trimmed texture's is smaller than the sprite.
 * @param {PIXI.Sprite} sprite */
export function cornersOf({texture: {orig, trim}, anchor}) {
  const {x, y, width, height} = trim ?? new PIXI.Rectangle(0, 0, orig.width, orig.height);
  const left = x - anchor.x * orig.width, top = y - anchor.y * orig.height;
  return [[0, 0], [width, 0], [width, height], [0, height]].map(([right, down]) => new PIXI.Point(left + right, top + down));
}

/** The texels that a texture shows, and the place of a quad that has those corners. An atlas may hold
 * them turned or mirrored, so each corner is found by its texture coordinates.
 * @param {PIXI.Texture} texture @param {PIXI.Point[]} corners */
export function placeTexture({uvs, source}, corners) {
  const us = [uvs.x0, uvs.x1, uvs.x2, uvs.x3].map((u) => u * source.pixelWidth);
  const vs = [uvs.y0, uvs.y1, uvs.y2, uvs.y3].map((v) => v * source.pixelHeight);
  const sides = [Math.min(...us), Math.min(...vs), Math.max(...us), Math.max(...vs)];
  const [left, top, right, bottom] = sides.map(Math.round);
  if (sides.some((side) => Math.abs(side - Math.round(side)) > 1e-3) || left < 0 || top < 0 || left === right || top === bottom ||
    right > source.pixelWidth || bottom > source.pixelHeight) return undefined;
  const [first, across, down] = [[left, top], [right, top], [left, bottom]]
    .map(([u, v]) => corners[us.findIndex((one, i) => Math.round(one) === u && Math.round(vs[i]) === v)]);
  return {
    texels: new PIXI.Rectangle(left, top, right - left, bottom - top),
    place: new PIXI.Matrix((across.x - first.x) / 2, (across.y - first.y) / 2, (down.x - first.x) / 2, (down.y - first.y) / 2,
      (across.x + down.x) / 2, (across.y + down.y) / 2),
  };
}
