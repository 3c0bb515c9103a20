// Each trial changes a fresh game, and draws its lights. ../pixi.js says what must follow.
import {BlurFilter, Container, Graphics, RenderTexture} from "pixi.js";
import {Courtyard} from "./game.js";
import {exportFrame} from "./sconce-pixi.js";

/** @param {(game: Courtyard) => void} change @returns {(game: Courtyard) => void} */
const thenDraw = (change) => (game) => {
  change(game);
  game.drawLights();
};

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
  "max-for-add": thenDraw((game) => game.lamps.forEach((lamp) => (lamp.blendMode = "max"))),
  "cleared-to-black": (game) => game.drawLights(0),
  "tint-left-on": thenDraw((game) => (game.overlay.tint = 0xcccccc)),

  "filter": thenDraw((game) => (game.lamps[2].filters = [new BlurFilter({strength: 2, quality: 1})])),
  "filtered-group": thenDraw((game) => game.lights.addChild(
    new Container({children: [game.lamps[2]], filters: [new BlurFilter({strength: 2, quality: 1})]}))),
  "all-left-out": thenDraw((game) => game.lamps.forEach((lamp) => (lamp.roundPixels = true))),
  "blend-mode": thenDraw((game) => (game.lamps[2].blendMode = "multiply")),
  "graphics": thenDraw((game) => game.lights.addChild(new Graphics().circle(80, 140, 12).fill(0x808080))),
  "hud": thenDraw((game) => game.app.stage.addChild(new Graphics({label: "health"}).rect(4, 4, 50, 8).fill(0xff3030))),
  "no-overlay": thenDraw((game) => game.overlay.removeFromParent()),
};

/** @param {import("pixi.js").Application} app @param {string} name */
export function runTrial(app, name) {
  app.ticker.stop();
  const game = new Courtyard(app);
  TRIALS[name](game);
  return {
    save: () => exportFrame(app, game),
    observe() {
      app.render();
      return [game.overlay.renderable, game.lights.children.length, app.canvas.toDataURL()].join();
    },
  };
}
