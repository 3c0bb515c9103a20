// Each trial changes a fresh scene, or the exporter's options. ../phaser.js says what must follow.
import {IS_PHASER_4, lit} from "./game.js";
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

/** The wall and its normal map as an artist would paint them mirrored. @param {Phaser.Scene} scene */
function paintMirroredWall({textures}) {
  const wall = textures.get("wall");
  const [art, normals] = [wall.getSourceImage(), wall.getDataSourceImage()].map((image) => {
    const context = /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement("canvas"), {width: 64, height: 64}).getContext("2d"));
    context.scale(-1, 1);
    context.drawImage(/** @type {HTMLImageElement} */ (image), -64, 0);
    return context;
  });
  const map = normals.getImageData(0, 0, 64, 64);
  for (let red = 0; red < map.data.length; red += 4) map.data[red] = 255 - map.data[red];
  normals.putImageData(map, 0, 0);
  textures.addCanvas("mirrored", art.canvas)?.setDataSource(normals.canvas);
}

/** @param {Phaser.Scene} scene @param {string} key */
const addWallInLight = (scene, key) => lit(scene.add.image(130, 110, key).setName("hero"));

/** Phaser 3's types know nothing of Phaser 4. @param {object} object @returns {any} */
const inPhaser4 = (object) => object;

/** @typedef {Record<string, (scene: Phaser.Scene, options: Options) => void>} Trials */

/** @type {Trials} */
const IN_BOTH = {
  "correct": () => {},
  "filtered": (scene) => {
    lit(scene.add.image(150, 120, "plain").setScale(0.7));
    lit(scene.add.image(110, 80, "wall").setScale(0.37));
    scene.lights.addLight(150, 120, 90, 0xffffff, 4);
  },
  "following": (scene) => scene.cameras.main.startFollow(slabOf(scene), false, 0.01, 0.01, -66, 20),
  "in-a-container": (scene) => scene.add.container(20, -30, [slabOf(scene)]).setRotation(0.2),
  "viewport": (scene) => scene.cameras.main.setViewport(20, 10, 200, 140).setBackgroundColor(0x204060),
  "parallax": (scene) => scene.lights.addLight(120, 70, 50, 0xffffff, 1).setScrollFactor(0.5, 0),
  "darkening": (scene) => scene.lights.addLight(130, 110, 50, 0xffffff, -1),
  "tiles": (scene) => {
    const map = scene.make.tilemap({data: [[0, 1, 2], [3, 0, 1]], tileWidth: 32, tileHeight: 32});
    lit(/** @type {Phaser.Tilemaps.TilemapLayer} */ (map.createLayer(0, map.addTilesetImage("wall") ?? [], 80, 70)));
    lit(scene.add.tileSprite(200, 100, 40, 70, "wall"));
  },
  "particles": (scene) => lit(scene.add.particles(0, 0, "wall", {emitting: false, scale: 0.4, lifespan: 1000})).explode(1, 130, 100),
  "unlit-sprite": (scene) => scene.add.image(120, 100, "plain").setScale(0.4),
  "unlit-veil": (scene) => {
    scene.lights.addLight(130, 110, 60, 0xffffff, 6);
    scene.add.rectangle(120, 100, 70, 50, 0x4060a0, 0.5);
    scene.add.rectangle(150, 130, 60, 30, 0x304010).setBlendMode(Phaser.BlendModes.ADD);
    scene.add.rectangle(190, 90, 40, 30, 0xc080a0).setBlendMode(Phaser.BlendModes.MULTIPLY);
  },
  "translucent-over-nothing": (scene) => {
    for (const picture of picturesOf(scene).slice(20)) picture.destroy();
    for (const [i, picture] of picturesOf(scene).entries()) picture.setAlpha(i === 6 ? 0.004 : 0.6);
  },
  "painted-flipped": (scene) => {
    paintMirroredWall(scene);
    addWallInLight(scene, "mirrored");
  },
  "fixed-normals": (scene, options) => {
    addWallInLight(scene, "wall").setFlipX(true);
    options.fixedNormals = true;
  },

  "past-the-cap": (scene) => {
    scene.lights.addLight(140, 80, 40, 0xff6060, 1.5);
    scene.lights.addLight(232, 150, 45, 0xffffff, 1.5);
  },
  "green-down": (scene, options) => {
    slabOf(scene).destroy();
    options.greenDown = true;
  },
  "flipped": (scene) => addWallInLight(scene, "wall").setFlipX(true),
  "scaled-by-minus-one": (scene) => addWallInLight(scene, "wall").setScale(-1, 1),

  "blend-mode": (scene) => slabOf(scene).setBlendMode(Phaser.BlendModes.MULTIPLY),
  "translucent": (scene) => slabOf(scene).setAlpha(0.5),
  "point-light": (scene) => scene.add.pointlight(190, 130, 0xffcc66, 16, 0.5),
  "not-a-number": (scene) => scene.lights.addLight(NaN, 100, 50),
  "not-enabled": (scene) => scene.lights.disable(),
};

/** @type {Trials} */
const IN_PHASER_3 = {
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
  "custom-shader": (scene) => slabOf(scene).setPipeline(editedLight2D(scene, "0.1)", "0.4)")),
  "camera-effect": (scene) => addPostEffect(scene, "texture2D(uMainSampler, uv).gggg"),
  "object-effect": (scene) => slabOf(scene).postFX.addBarrel(2),
  "bitmap-mask": (scene) => slabOf(scene).setMask(scene.make.image({key: "plain"}, false).createBitmapMask()),
};

/** @type {Trials} */
const IN_PHASER_4 = {
  "turned-camera": (scene) => {
    scene.cameras.main.setRotation(0.4);
    inPhaser4(scene.lights).addConeLight(110, 130, 90, 0xffffff, 2, -0.5, 0.4, 0.9, 20);
  },
  "cones": (scene) => {
    inPhaser4(scene.lights.lights[0]).setCone(1, 1.2, 2.5);
    inPhaser4(scene.lights.lights[1]).setCone(-2, 1.5);
  },
  "heights": (scene) => scene.lights.lights.forEach((light, i) => inPhaser4(light).setZ([0, 30, 12][i])),
  "shapes": (scene) => {
    lit(scene.add.rectangle(110, 100, 40, 30, 0xc0c0c0).setRotation(0.3));
    lit(scene.add.graphics().fillStyle(0xa0c0e0).fillTriangle(150, 110, 190, 120, 160, 150));
  },
  "gpu-tiles": (scene) => {
    const map = scene.make.tilemap({data: [[0, 1, 2], [3, 0, 1]], tileWidth: 32, tileHeight: 32});
    lit(inPhaser4(map).createLayer(0, map.addTilesetImage("wall"), 80, 70, true));
  },
  "trusted-effect": (scene, options) => {
    const filter = inPhaser4(scene.cameras.main).filters.internal.addColorMatrix();
    filter.colorMatrix.set([0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0]);
    options.trust = [filter];
  },
  "camera-effect": (scene) => inPhaser4(scene.cameras.main).filters.external.addBarrel(1.5),
  "object-effect": (scene) => inPhaser4(slabOf(scene)).enableFilters().filters.internal.addBarrel(2),
  "self-shadow": (scene) => picturesOf(scene).forEach((picture) => inPhaser4(picture).setSelfShadow(true, 0.5, 0.9)),
  "behind": (scene) => inPhaser4(scene.lights.addLight(130, 110, 40, 0xffffff, 3)).setZ(-5),
};

export const TRIALS = {...IN_BOTH, ...(IS_PHASER_4 ? IN_PHASER_4 : IN_PHASER_3)};

/** All that an export could disturb. @param {Phaser.Scene} scene */
function observe(scene) {
  const {game, lights} = scene, camera = scene.cameras.main;
  const seen = [camera.scrollX, camera.scrollY, camera.postPipelines?.length, lights.lights.length, lights.maxLights,
    lights.ambientColor.r, scene.renderer.listenerCount("render"),
    picturesOf(scene).map((picture) => [picture.pipeline?.name, picture.blendMode, picture.visible])];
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
  return {save: () => exportFrame(scene, options), observe: () => observe(scene)};
}
