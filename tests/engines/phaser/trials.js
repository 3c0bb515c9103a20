// Each trial changes a fresh scene, or the exporter's options. ../phaser.js says what must follow.
import {exportFrame} from "./sconce-phaser.js";

/** @typedef {import("./sconce-phaser.js").Options} Options */
/** @typedef {Phaser.GameObjects.Image} Picture */

/** @param {Phaser.Scene} scene */
const picturesOf = (scene) => /** @type {Picture[]} */ (scene.children.list);
/** @param {Phaser.Scene} scene */
const slabOf = (scene) => /** @type {Picture} */ (scene.children.getByName("slab"));
/** @param {Phaser.Scene} scene */
const pipelinesOf = (scene) => /** @type {Phaser.Renderer.WebGL.WebGLRenderer} */ (scene.renderer).pipelines;

/** Light2D, copied and edited. @param {Phaser.Scene} scene @param {string} from @param {string} to */
function editedLight2D(scene, from, to) {
  const pipelines = pipelinesOf(scene);
  const fragShader = String(pipelines.get("Light2D").config.fragShader).replace(from, to);
  return pipelines.add(to, new Phaser.Renderer.WebGL.Pipelines.LightPipeline({game: scene.game, fragShader}));
}

/** @param {Phaser.Scene} scene @param {string} color of the point `uv` */
function addPostEffect(scene, color) {
  const fragShader = `precision mediump float; uniform sampler2D uMainSampler; varying vec2 outTexCoord;
    void main() { vec2 uv = outTexCoord; gl_FragColor = ${color}; }`;
  pipelinesOf(scene).addPostPipeline(color, class extends Phaser.Renderer.WebGL.Pipelines.PostFXPipeline {
    /** @param {Phaser.Game} game */
    constructor(game) {
      super({game, fragShader});
    }
  });
  return scene.cameras.main.setPostPipeline(color).postPipelines.slice();
}

/** @type {Record<string, (scene: Phaser.Scene, options: Options) => void>} */
export const TRIALS = {
  "correct": () => {},
  "filtered": (scene) => {
    scene.add.image(150, 120, "plain").setScale(0.7).setPipeline("Light2D");
    scene.lights.addLight(150, 120, 90, 0xffffff, 4);
  },
  "following": (scene) => scene.cameras.main.startFollow(slabOf(scene), false, 0.01, 0.01, -66, 20),
  "in-a-container": (scene) => scene.add.container(20, -30, [slabOf(scene)]).setRotation(0.2),

  "past-the-cap": (scene) => {
    scene.lights.addLight(140, 80, 40, 0xff6060, 1.5);
    scene.lights.addLight(232, 150, 45, 0xffffff, 1.5);
  },
  "green-down": (scene, options) => {
    slabOf(scene).destroy();
    options.greenDown = true;
  },
  // Phaser turns the lights with the camera, but not its scroll.
  "turned-camera": (scene) => scene.cameras.main.setRotation(0.1),
  "edited-height": (scene, options) => {
    const pipeline = editedLight2D(scene, "0.1)", "0.2)");
    for (const picture of picturesOf(scene)) picture.setPipeline(pipeline);
    options.trust = [pipeline];
  },
  "flipped-effect": (scene, options) => {
    options.trust = addPostEffect(scene, "texture2D(uMainSampler, vec2(uv.x, 1.0 - uv.y))");
  },
  "swapped-effect": (scene, options) => {
    options.trust = addPostEffect(scene, "texture2D(uMainSampler, uv).bgra");
  },

  "unlit-sprite": (scene) => slabOf(scene).resetPipeline(),
  "blend-mode": (scene) => slabOf(scene).setBlendMode(Phaser.BlendModes.MULTIPLY),
  "custom-shader": (scene) => slabOf(scene).setPipeline(editedLight2D(scene, "0.1)", "0.4)")),
  "translucent": (scene) => slabOf(scene).setAlpha(0.5),
  "point-light": (scene) => scene.add.pointlight(190, 130, 0xffcc66, 16, 0.5),
  "camera-effect": (scene) => addPostEffect(scene, "texture2D(uMainSampler, uv).gggg"),
};

/** All that an export could disturb. @param {Phaser.Scene} scene */
function observe(scene) {
  const {game, lights} = scene, camera = scene.cameras.main;
  const seen = [camera.scrollX, camera.scrollY, camera.postPipelines.length, lights.lights.length,
    lights.ambientColor.r, pipelinesOf(scene).pipelines.keys(), scene.renderer.listenerCount("render"),
    picturesOf(scene).map((picture) => [picture.pipeline?.name, picture.blendMode])];
  const {x, y} = camera.lerp;
  camera.setLerp(0);
  game.step(0, 0);
  camera.setLerp(x, y);
  return JSON.stringify(seen) + game.canvas.toDataURL();
}

/** @param {Phaser.Scene} scene @param {string} name */
export function runTrial(scene, name) {
  const {game} = scene;
  game.loop.stop();
  scene.scene.restart();
  game.step(0, 0);
  /** @type {Options} */
  const options = {};
  TRIALS[name](scene, options);
  game.step(0, 0);
  game.step(0, 0);
  return {save: () => exportFrame(scene, options), observe: () => observe(scene)};
}
