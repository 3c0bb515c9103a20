// A courtyard at night, in Phaser 3 or 4.
import {saveFrame} from "./sconce-phaser.js";

export const IS_PHASER_4 = Phaser.VERSION.startsWith("4.");

/** @template {Phaser.GameObjects.GameObject & {setPipeline(name: string): unknown}} T @param {T} object */
export function lit(object) {
  if (IS_PHASER_4) Reflect.set(object, "lighting", true);
  else object.setPipeline("Light2D");
  return object;
}

export class Courtyard extends Phaser.Scene {
  preload() {
    this.load.image("wall", ["art/wall.png", "art/wall-normals.png"]);
    this.load.image("plain", "art/wall.png");
  }

  create() {
    for (let y = 0; y < 256; y += 64)
      for (let x = 0; x < 320; x += 64) lit(this.add.image(x, y, "wall").setOrigin(0));
    lit(this.add.image(84, 130, "wall").setName("slab").setScale(0.5).setRotation(0.6));
    lit(this.add.image(126, 104, "plain").setScale(0.25).setTint(0xc09050));

    this.lights.enable().setAmbientColor(0x29334d);
    this.lights.addLight(100.3, 90.6, 62, 0xffb359, 1.8);
    this.lights.addLight(160.7, 126.2, 55, 0x4d8cff, 2);
    this.lights.addLight(205, 84, 48, 0x99e68c, 1.5);

    this.cameras.main.setZoom(1.25).centerOn(150, 110);
    this.input.on("pointerdown", () => saveFrame(this));
  }
}

/** @returns {Promise<Phaser.Scene>} once it has been made */
export function play() {
  const scene = new Courtyard("courtyard");
  const game = new Phaser.Game({type: Phaser.WEBGL, width: 256, height: 160, maxLights: 4, scene, audio: {noAudio: true}});
  return new Promise((resolve) => game.events.once("ready", () => scene.events.once("create", () => resolve(scene))));
}
