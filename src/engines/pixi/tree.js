// What a node of PixiJS's tree inherits, and in which order the nodes are drawn.
import * as PIXI from "pixi.js";

/**
 * @typedef {{tint: number[], alpha: number}} Shade a tint in bytes, and an alpha
 *
 * @typedef {object} Look
 * @property {PIXI.Matrix} matrix from the node to the root's parent
 * @property {Shade} group of its render group
 * @property {Shade} own within that group
 * @property {string} blend the nearest blend mode that is set
 * @property {boolean} isBlendLost a render group lies between, where PixiJS starts again from "normal"
 * @property {boolean} isShown
 */

const UNSHADED = {tint: [255, 255, 255], alpha: 1};

/** @param {PIXI.Container} node */
export const shows = (node) => node.visible && node.renderable;

/** @param {PIXI.Container} node */
export const filtersOf = (node) => [node.filters ?? []].flat().filter((filter) => filter.enabled);

/** @param {Shade} first @param {Shade} second @returns {Shade} */
export const multiplyShades = (first, second) => ({
  tint: first.tint.map((byte, i) => Math.floor(byte * second.tint[i] / 255)),
  alpha: Math.min(Math.max(first.alpha * second.alpha, 0), 1),
});

/** @param {number} color @param {number} alpha @returns {Shade} */
export const shadeOf = (color, alpha) => ({tint: new PIXI.Color(color).toUint8RgbArray(), alpha});

/** PixiJS cuts each shade to bytes, and multiplies those in the shader. @param {Shade[]} shades */
export const colorOf = (shades) => ({
  color: [0, 1, 2].map((i) => shades.reduce((product, {tint}) => product * tint[i] / 255, 1)),
  alpha: shades.reduce((product, {alpha}) => product * Math.floor(alpha * 255) / 255, 1),
});

/** It goes by the node's parents, since a render layer changes only the order.
 * @param {PIXI.Container} node @param {PIXI.Container} root @returns {Look} */
export function lookOf(node, root) {
  node.updateLocalTransform();
  /** @type {Look} */
  const parent = node !== root && node.parent ? lookOf(node.parent, root)
    : {matrix: new PIXI.Matrix(), group: UNSHADED, own: UNSHADED, blend: "normal", isBlendLost: false, isShown: true};
  const own = multiplyShades(parent.own, shadeOf(node.tint, node.alpha)), isGroup = node.isRenderGroup || node === root;
  const inherits = node.blendMode === "inherit", blend = inherits ? parent.blend : node.blendMode;
  return {
    matrix: parent.matrix.clone().append(node.localTransform),
    group: isGroup ? multiplyShades(parent.group, own) : parent.group,
    own: isGroup ? UNSHADED : own,
    blend,
    isBlendLost: blend !== "normal" && ((inherits && parent.isBlendLost) || (isGroup && !node.renderPipeId)),
    isShown: node === root || (parent.isShown && shows(node)), // a game may show the root only while it draws that
  };
}

/** What is drawn next, within a node. A render layer draws what is attached to it, and their parents do not.
 * @param {PIXI.Container} node @returns {PIXI.Container[]} */
export function drawnWithin(node) {
  /** @type {PIXI.Container[] | undefined} */
  const attached = Reflect.get(node, "renderLayerChildren");
  const nodes = attached ? [...attached] : node.children.filter((child) => !child.parentRenderLayer);
  return node.sortableChildren ? nodes.sort(Reflect.get(node, "sortFunction") ?? ((a, b) => a.zIndex - b.zIndex)) : nodes;
}

/** Such as "lamps/torch", or "lamps/3" for a node with no label of the game's.
 * @param {PIXI.Container} node @param {PIXI.Container} root @returns {string} */
export function pathOf(node, root) {
  const {parent, label} = node, isNamed = label && !["Sprite", "Graphics", "TilingSprite"].includes(label);
  if (node === root || !parent) return isNamed ? label : "lights";
  const isAlone = isNamed && parent.children.filter((child) => child.label === label).length === 1;
  const name = isAlone ? label : `${isNamed ? `${label}-` : ""}${parent.children.indexOf(node)}`;
  return parent === root ? name : `${pathOf(parent, root)}/${name}`;
}
