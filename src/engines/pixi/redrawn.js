// A texture that the game draws anew in each frame may hold anything, its own shadows too, so a light
// made of it cannot be judged. PixiJS keeps no record of when a texture was drawn. This keeps one, from
// the moment that the exporter is imported.
import * as PIXI from "pixi.js";

/** @type {WeakMap<object, number>} */
const frameOfLastDraw = new WeakMap();
let framesShown = 0;
let isExporting = false;

/** @param {object | undefined} prototype @param {string} method
 * @param {(self: any, given: any) => void} note is told of each call by the game */
function watch(prototype, method, note) {
  if (!prototype) return; // another version of PixiJS, which an export will name
  const original = Reflect.get(prototype, method);
  Reflect.set(prototype, method, /** @this {object} @param {unknown[]} given */ function (...given) {
    if (!isExporting) note(this, given[0]);
    return original.apply(this, given);
  });
}

watch(PIXI.AbstractRenderer?.prototype, "render", (renderer, {target}) => {
  if (!target || target === renderer.view.renderTarget) framesShown++;
  else frameOfLastDraw.set(target.colorTexture ?? target.source ?? target, framesShown);
});
watch(PIXI.TextureSource?.prototype, "update", (source) => frameOfLastDraw.set(source, framesShown));

/** That is the last frame shown, or the one under way. A render texture may have been drawn just before
 * the import. @param {PIXI.Texture} texture */
export function wasDrawnInThisFrame(texture) {
  const frame = frameOfLastDraw.get(texture.source) ?? (texture instanceof PIXI.RenderTexture ? 0 : -Infinity);
  return frame >= framesShown - 1;
}

/** The exporter's own draws do not count. @template T @param {() => T} work */
export function whileExporting(work) {
  isExporting = true;
  try {
    return work();
  } finally {
    isExporting = false;
  }
}
