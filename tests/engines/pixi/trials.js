// Each trial changes a fresh game, and draws its lights. ../pixi.js says what must follow.
import {BlurFilter, Container, FillGradient, Graphics, groupD8, Rectangle, RenderLayer, RenderTexture, Sprite, Texture} from "pixi.js";
import {Courtyard} from "./game.js";
import {exportFrame} from "./sconce-pixi.js";

/** @param {(game: Courtyard) => void} change @returns {(game: Courtyard) => void} */
const thenDraw = (change) => (game) => {
  change(game);
  game.drawLights();
};

/** The window light as an atlas would hold it: cut from among other texels.
 * @param {Courtyard} game @param {{trim?: Rectangle, orig?: Rectangle, rotate?: number}} packing */
function cutWindow({lamps}, packing) {
  lamps[2].texture = new Texture({source: Texture.from("art/wall.png").source, frame: new Rectangle(8, 16, 24, 16), ...packing});
  lamps[2].scale.set(2.5);
}

/** @param {Courtyard} game */
const generateLamp = ({app, lamps}) => app.renderer.generateTexture(new Sprite(lamps[1].texture));

/** @type {Record<string, (game: Courtyard) => void>} */
export const TRIALS = {
  "correct": thenDraw(() => {}),
  "half-size": thenDraw((game) => {
    game.overlay.texture = RenderTexture.create({width: 256, height: 160, resolution: 0.5});
  }),
  "mirrored": thenDraw((game) => {
    game.lamps[2].scale.set(1.2, -0.8);
    game.lamps[2].anchor.set(0.2, 0.6);
  }),
  "backdrop": (game) => {
    game.lights.addChildAt(new Graphics().rect(0, 0, 320, 256).fill(game.ambient), 0);
    game.drawLights(0);
  },
  "hidden-between-draws": (game) => {
    game.drawLights();
    game.lights.visible = false;
  },
  "sheared": thenDraw((game) => game.lamps[2].skew.set(0.5, 0.1)),
  "atlas": thenDraw((game) => cutWindow(game, {})),
  "trimmed-and-turned": thenDraw((game) => cutWindow(game, {orig: new Rectangle(0, 0, 30, 40), trim: new Rectangle(3, 9, 16, 24), rotate: groupD8.S})),
  "round-pixels": thenDraw((game) => game.lamps.slice(0, 2).forEach((lamp) => (lamp.roundPixels = true))),
  "each-its-blend": thenDraw((game) => game.lamps.forEach((lamp, i) => (lamp.blendMode = /** @type {const} */ (["screen", "max", "normal"])[i]))),
  "holes": thenDraw((game) => {
    game.ambient = 0;
    game.lamps.forEach((lamp) => (lamp.blendMode = "erase"));
  }),
  "graphics": thenDraw((game) => game.lights.addChild(
    new Graphics({blendMode: "add", tint: 0xffe0c0, alpha: 0.9}).circle(80, 140, 22).fill(0x808080).ellipse(110, 150, 30, 9).fill({color: 0x40ff80, alpha: 0.4}),
    new Graphics({x: 170, y: 60, rotation: 0.3}).rect(0, 0, 40, 15).fill({color: 0xffffff, alpha: 0.5}))),
  "render-group": thenDraw((game) => {
    game.lights.alpha = 0.9;
    game.lights.addChild(new Container({children: game.lamps.slice(0, 2), isRenderGroup: true, x: 7, alpha: 0.7, tint: 0xe0c0ff}));
  }),
  "render-layer": thenDraw((game) => {
    const layer = game.lights.addChild(new RenderLayer()), [torch, wisp] = game.lamps;
    wisp.blendMode = "normal";
    game.lights.addChildAt(new Container({children: [torch], x: 40, y: 20}), 0);
    layer.attach(torch);
    new RenderLayer().attach(game.lamps[2]); // which is not drawn
  }),
  "generated": thenDraw((game) => {
    game.lamps[1].texture = generateLamp(game);
    game.app.render();
    game.app.render();
  }),
  "hud": thenDraw((game) => {
    const layer = game.app.stage.addChild(new RenderLayer());
    layer.attach(game.world.addChild(new Graphics().rect(90, 80, 50, 8).fill(0xff3030)));
    game.app.stage.addChild(new Graphics().rect(100, 70, 90, 50).fill({color: 0x4070c0, alpha: 0.4}));
  }),

  "stale-camera": (game) => { // the lights are drawn before the camera moves
    game.drawLights();
    game.lookAt(154, 106.8);
  },
  "stale-texture": (game) => { // they are drawn only once, and a light comes on later
    game.lamps[1].visible = false;
    game.drawLights();
    game.lamps[1].visible = true;
  },
  "flipped-overlay": thenDraw((game) => game.overlay.updateTransform({y: 160, scaleY: -1})),
  "max-for-add": thenDraw((game) => Object.assign(game, {blend: "add"}).lamps.forEach((lamp) => (lamp.blendMode = "max"))),
  "cleared-to-black": (game) => game.drawLights(0),
  "tint-left-on": thenDraw((game) => (game.overlay.tint = 0xcccccc)),

  "filter": thenDraw((game) => (game.lamps[2].filters = [new BlurFilter({strength: 2, quality: 1})])),
  "filtered-group": thenDraw((game) => game.lights.addChild(
    new Container({children: [game.lamps[2]], filters: [new BlurFilter({strength: 2, quality: 1})]}))),
  "all-left-out": thenDraw((game) => game.lamps.forEach((lamp) => (lamp.blendMode = "multiply"))),
  "blend-mode": thenDraw((game) => (game.lamps[2].blendMode = "multiply")),
  "drawn-in-this-frame": thenDraw((game) => (game.lamps[2].texture = generateLamp(game))),
  "post-effect": thenDraw((game) => (game.app.stage.filters = [new BlurFilter({strength: 2, quality: 1})])),
  "drawn-shapes": thenDraw((game) => game.lights.addChild(
    new Graphics({blendMode: "add", tint: 0x80c0a0}).poly([60, 130, 130, 150.3, 70, 170]).fill(0x808080).moveTo(150, 60).lineTo(230, 150).stroke({width: 6, color: 0xffffff}),
    new Graphics({blendMode: "add"}).circle(120, 80, 30).fill(new FillGradient(
      {type: "radial", colorStops: [{offset: 0, color: 0x8080ff}, {offset: 1, color: 0}]})))),
  "multisampled": thenDraw((game) => {
    game.overlay.texture = RenderTexture.create({width: 256, height: 160, resolution: 0.5, antialias: true});
    game.lights.addChild(new Graphics({blendMode: "add"}).circle(80, 140, 22).fill(0x808080));
  }),
  "no-overlay": thenDraw((game) => game.overlay.removeFromParent()),
  "webgpu": thenDraw((game) => Reflect.set(game.app.renderer, "name", "webgpu")),
};

/** @param {import("pixi.js").Application} app @param {string} name */
export function runTrial(app, name) {
  app.ticker.stop();
  app.stage.filters = [];
  const game = new Courtyard(app);
  TRIALS[name](game);
  return {
    save: () => exportFrame(app, game),
    observe() {
      const {uid} = game.overlay.texture;
      app.render();
      return [uid, game.lights.children.map((light) => light.visible), app.canvas.toDataURL()].join();
    },
  };
}
