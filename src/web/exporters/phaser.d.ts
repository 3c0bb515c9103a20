import type {ExportedFrame} from "../sconce.js";

/** A Phaser.Scene, of Phaser 3 or 4. */
export interface PhaserScene {
  sys: object;
  cameras: object;
  lights: object;
}

export interface Options {
  /** The normal maps were painted green down. */
  greenDown?: boolean;
  /** Normals are not meant to follow a sprite that is flipped. */
  fixedNormals?: boolean;
  /** Things of your own that are meant to change nothing: the camera's post pipelines or filters, and copies of Light2D. */
  trust?: object[];
}

/** The current frame of the scene's main camera. Throws if it cannot be expressed. */
export function exportFrame(scene: PhaserScene, options?: Options): ExportedFrame;

/** Downloads it too, as frame.tar. */
export function saveFrame(scene: PhaserScene, options?: Options): ExportedFrame;
