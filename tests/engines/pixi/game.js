// A courtyard at night, lit in the usual way: a container of added sprites is drawn to a texture,
// which then multiplies the picture.
import {Application, Assets, Container, RenderTexture, Sprite, Texture} from "pixi.js";
import {saveFrame} from "./sconce-pixi.js";

function newLamp() {
  const canvas = Object.assign(document.createElement("canvas"), {width: 64, height: 64});
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const glow = context.createRadialGradient(32, 32, 0, 32, 32, 31);
  glow.addColorStop(0, "#ffff");
  glow.addColorStop(1, "#fff0");
  context.fillStyle = glow;
  context.fillRect(0, 0, 64, 64);
  return Texture.from(canvas);
}

export class Courtyard {
  /** @param {Application} app */
  constructor(app) {
    this.app = app;
    this.ambient = 0x29334d;
    this.world = new Container();
    for (let y = 0; y < 256; y += 64)
      for (let x = 0; x < 320; x += 64) this.world.addChild(new Sprite({texture: Texture.from("art/wall.png"), x, y}));

    const lamp = newLamp(), panes = Texture.from("art/window-light.png");
    this.lamps = [
      {label: "torch", texture: lamp, x: 100.3, y: 90.6, scale: 2, tint: 0xffb359, alpha: 0.8},
      {label: "wisp", texture: lamp, x: 160.7, y: 126.2, scale: 1.7, tint: 0x4d8cff, alpha: 0.7},
      {label: "window", texture: panes, x: 195, y: 84, rotation: 0.4, tint: 0x99e68c, alpha: 0.65},
    ].map((light) => new Sprite({...light, anchor: 0.5, blendMode: "add"}));
    /** @type {Container} */
    this.lights = new Container({children: this.lamps});

    this.overlay = new Sprite({texture: RenderTexture.create({width: 256, height: 160}), blendMode: "multiply"});
    app.stage.removeChildren();
    app.stage.addChild(this.world, this.overlay);
    this.lookAt(150, 110);
  }

  /** @param {number} x @param {number} y */
  lookAt(x, y) {
    for (const layer of [this.world, this.lights])
      layer.updateTransform({pivotX: x, pivotY: y, x: 128, y: 80, scaleX: 1.25, scaleY: 1.25});
  }

  drawLights(clearColor = this.ambient) {
    this.app.renderer.render({container: this.lights, target: this.overlay.texture, clearColor});
  }
}

export async function play() {
  const app = new Application();
  await app.init({width: 256, height: 160, preference: "webgl"});
  await Assets.load(["art/wall.png", "art/window-light.png"]);
  document.body.append(app.canvas);
  const game = new Courtyard(app);
  game.drawLights();
  app.ticker.add(() => game.drawLights());
  app.canvas.addEventListener("pointerdown", () => saveFrame(app, game));
  return app;
}
