import type {ColorSource, Container, Renderer, Sprite} from "pixi.js";
import type {ExportedFrame} from "../sconce.js";

export interface Lighting {
  /** What is drawn into a texture. */
  lights: Container;
  /** The sprite on the stage that multiplies the picture by that texture. */
  overlay: Sprite;
  /** The colour that the texture starts as. */
  ambient: ColorSource;
  /** How all the lights are meant to combine. By default, each does as its own blend mode says. */
  blend?: "add" | "max" | "screen";
}

/** The current frame. Throws if it cannot be expressed. */
export function exportFrame(app: {renderer: Renderer; stage: Container}, lighting: Lighting): ExportedFrame;

/** Downloads it too, as frame.tar. */
export function saveFrame(app: {renderer: Renderer; stage: Container}, lighting: Lighting): ExportedFrame;
