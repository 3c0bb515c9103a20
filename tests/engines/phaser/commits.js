// Exports a level's frame as it is after a commit. ../goldens.js says what a golden must make of each.
import {lit} from "./game.js";
import {exportFrame} from "./sconce-phaser.js";

/** @typedef {{scene: Phaser.Scene, floor: Phaser.Tilemaps.TilemapLayer, crate: Phaser.GameObjects.Image,
 *   lamps: Phaser.GameObjects.Light[]}} Level */

/** @type {Record<string, (level: Level) => unknown>} */
const COMMITS = {
  "unchanged": () => {},
  "repainted": ({floor, crate}) => [floor.setTint(0xb0e0a0), crate.setPosition(130, 120)],
  "renamed": ({scene}) => scene.lights.lights.reverse(),
  "deleted": ({scene, lamps}) => scene.lights.removeLight(lamps[1]),
  "moved": ({lamps}) => (lamps[2].x -= 16),
  "recoloured": ({lamps}) => lamps[0].setColor(0x4080ff),
  "all-recoloured": ({lamps}) => lamps.map((lamp) => lamp.setColor(0x4080ff)),
  "ambient": ({scene}) => scene.lights.setAmbientColor(0x151a29),
  "tile-mask": ({floor}) => Reflect.set(floor, "lighting", false),
};

/** @param {Phaser.Scene} scene @param {string} commit */
export function exportCommit(scene, commit) {
  scene.game.loop.sleep();
  scene.children.removeAll(true);
  for (const light of [...scene.lights.lights]) scene.lights.removeLight(light);
  const map = scene.make.tilemap({data: Array(4).fill(Array(5).fill(0)), tileWidth: 64, tileHeight: 64});
  const floor = lit(/** @type {Phaser.Tilemaps.TilemapLayer} */ (map.createLayer(0, map.addTilesetImage("wall") ?? "")));
  const crate = lit(scene.add.image(190, 90, "wall").setScale(0.5));
  const lamps = [[100, 90], [150, 130], [205, 84]].map(([x, y]) => scene.lights.addLight(x, y, 60, 0xffcc80, 1.5));
  scene.lights.setAmbientColor(0x29334d);
  COMMITS[commit]({scene, floor, crate, lamps});
  return exportFrame(scene);
}
