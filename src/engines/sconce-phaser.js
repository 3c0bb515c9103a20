// Sconce's exporter for Phaser 3's Light2D pipeline. It saves one frame for `sconce verify FOLDER`:
//
//   import {saveFrame} from "./sconce-phaser.js";
//   saveFrame(this); // in a scene
//
// It draws the scene's main camera a few more times, and puts everything back before it returns.
// Sconce's docs/reference/exporters.md has the options and the limits.
import {Changes, download, opaquePicture, packFrame, pixelsUnder, refuse} from "./folder.js";

/**
 * @typedef {object} Options
 * @property {boolean} [greenDown] the normal maps were painted so
 * @property {object[]} [trust] pipelines of your own that are meant to change nothing: copies of
 *   Light2D, and the camera's post pipelines
 *
 * @typedef {Phaser.Renderer.WebGL.WebGLRenderer} Renderer
 * @typedef {Phaser.GameObjects.Image & {list?: Drawn[]}} Drawn any object of a display list
 */

/** @type {(number | string)[]} */
const NORMAL_BLENDS = [-1, 0];

/** A fragment shader for a LightPipeline. @param {string} body makes gl_FragColor, given `alpha` */
const shader = (body) => `precision highp float;
uniform sampler2D uMainSampler;
uniform sampler2D uNormSampler;
uniform mat3 uInverseRotationMatrix;
varying vec2 outTexCoord;
varying float outTexId;
varying float outTintEffect;
varying vec4 outTint;
void main() {
  float alpha = outTint.a * (outTintEffect == 2.0 ? 1.0 : texture2D(uMainSampler, outTexCoord).a);
  ${body}
}`;

/** @param {boolean} greenDown */
const normalsShader = (greenDown) => shader(`
  vec3 mapped = (texture2D(uNormSampler, outTexCoord).rgb * 2.0 - 1.0) * vec3(1, ${greenDown ? -1 : 1}, 1);
  gl_FragColor = vec4(normalize(uInverseRotationMatrix * mapped) * 0.5 + 0.5, 1.0) * alpha;`);

// A translucent pixel mixes the light of two normals, which one normal buffer cannot hold.
const TRANSLUCENT = shader("gl_FragColor = alpha > 0.002 && alpha < 0.998 ? vec4(1) : vec4(0, 0, 0, alpha);");
const WHITE = shader("gl_FragColor = vec4(1);");

/** One export: the scene's objects, sorted by whether Light2D alone decides how they look. */
class Export {
  /** @param {Phaser.Scene} scene @param {Options} options */
  constructor(scene, options) {
    this.scene = scene;
    this.options = options;
    this.camera = scene.cameras.main;
    this.renderer = /** @type {Renderer} */ (scene.sys.renderer);
    if (!this.renderer.pipelines) refuse("Phaser has lights only with WebGL");
    if (!scene.lights?.active) refuse("this scene's lights are not enabled");
    if (!this.camera.postPipelines.every((effect) => options.trust?.includes(effect)))
      refuse("the camera has a post effect, which cannot be expressed; turn it off, or list it in options.trust");
    this.stock = this.renderer.pipelines.get("Light2D");
    this.changes = new Changes();
    /** @type {Drawn[]} */
    this.lit = [];
    /** @type {Drawn[]} */
    this.maskedInLight2D = [];
    /** @type {Drawn[]} */
    this.glows = [];
    /** @type {string[]} */
    this.warnings = [];
    this.sortOut(/** @type {Drawn[]} */ (scene.children.list), "");
  }

  /** @param {Drawn[]} objects @param {string} inherited why their container is left out */
  sortOut(objects, inherited) {
    for (const object of objects.filter((one) => one.willRender(this.camera))) {
      let why = inherited;
      if (object.hasPostPipeline) why = "has a post effect";
      if (!NORMAL_BLENDS.includes(object.blendMode ?? 0)) why = "has a blend mode";
      if (object.list) this.sortOut(object.list, why);
      if (object.list || !object.pipeline) continue;
      const isLit = object.pipeline instanceof this.stock.constructor;
      if (object.pipeline !== this.stock && !this.options.trust?.includes(object.pipeline))
        why = isLit ? "has a custom light shader" : "is not in the Light2D pipeline";
      if (isLit) (why ? this.maskedInLight2D : this.lit).push(object);
      if (why) this.warnings.push(`${object.name || object.type} ${why}; its pixels are ignored`);
      if (object.type === "PointLight") this.glows.push(object);
    }
  }

  /** A PointLight is a glow that is drawn over the picture, and no light of Light2D's.
   * @param {Drawn & {radius?: number}} glow */
  describeLeftOut(glow) {
    const world = glow.getWorldTransformMatrix();
    const [x, y] = this.toCanvas({x: world.tx, y: world.ty, scrollFactorX: glow.scrollFactorX, scrollFactorY: glow.scrollFactorY});
    const reach = (glow.radius ?? 0) * Math.max(Math.abs(world.scaleX), Math.abs(world.scaleY)) * this.camera.zoom;
    const area = pixelsUnder({minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach}, this.renderer);
    return area ? [{name: glow.name || glow.type, reason: "it is a PointLight, outside Light2D", area}] : [];
  }

  /** @param {{x: number, y: number, scrollFactorX: number, scrollFactorY: number}} point in the world */
  toCanvas(point) {
    const {camera} = this;
    const {matrix} = /** @type {{matrix: Phaser.GameObjects.Components.TransformMatrix}} */ (
      /** @type {unknown} */ (camera));
    const x = point.x - camera.scrollX * point.scrollFactorX, y = point.y - camera.scrollY * point.scrollFactorY;
    return [matrix.getX(x, y), matrix.getY(x, y)];
  }

  /** The canvas is multisampled, so that a pixel at a sprite's edge mixes the light of two normals.
   * This puts a plain framebuffer in its place. */
  drawOffScreen() {
    const {gl, width, height} = this.renderer;
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D), bind = gl.bindFramebuffer.bind(gl);
    const screen = gl.createFramebuffer(), color = gl.createTexture(), stencil = gl.createRenderbuffer();
    gl.bindTexture(gl.TEXTURE_2D, color);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.bindTexture(gl.TEXTURE_2D, bound);
    gl.bindRenderbuffer(gl.RENDERBUFFER, stencil);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, width, height);
    bind(gl.FRAMEBUFFER, screen);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, stencil);
    gl.bindFramebuffer = (target, framebuffer) => bind(target, framebuffer ?? screen);
    this.changes.undos.push(() => {
      Reflect.deleteProperty(gl, "bindFramebuffer");
      gl.deleteFramebuffer(screen);
      gl.deleteTexture(color);
      gl.deleteRenderbuffer(stencil);
    });
  }

  draw() {
    const {gl, width, height} = this.renderer;
    this.renderer.preRender();
    this.scene.sys.render(this.renderer);
    this.renderer.postRender();
    const rows = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
    return opaquePicture(rows, width, height, true);
  }

  /** @param {Drawn[]} objects @param {string} fragShader */
  dress(objects, fragShader) {
    const name = `sconce-${this.changes.undos.length}`;
    const pipeline = Reflect.construct(this.stock.constructor, [{game: this.scene.game, name, fragShader}]);
    this.renderer.pipelines.add(name, pipeline);
    this.changes.undos.push(() => {
      this.renderer.pipelines.set(this.stock);
      this.renderer.pipelines.remove(name);
      pipeline.destroy();
    });
    for (const object of objects) this.changes.set(object, "pipeline", pipeline);
  }

  drawBuffers() {
    const {changes, camera, scene} = this;
    // A camera moves toward what it follows each time that it draws.
    changes.set(/** @type {{_follow?: unknown}} */ (camera), "_follow", null);
    changes.set(scene.cameras, "cameras", [camera]);
    this.drawOffScreen();
    const capture = this.draw();

    changes.set(camera, "postPipelines", []);
    changes.set(camera, "hasPostPipeline", false);
    changes.set(scene.lights, "lights", []);
    changes.set(scene.lights, "visibleLights", 0);
    changes.set(scene.lights, "ambientColor", Reflect.construct(scene.lights.ambientColor.constructor, [1, 1, 1]));
    for (const object of this.lit) changes.set(object, "pipeline", this.stock);
    const diffuse = this.draw();

    this.dress(this.lit, normalsShader(this.options.greenDown ?? false));
    const normals = this.draw();

    // What Light2D does not draw shows as itself here, on black.
    this.dress(this.lit, TRANSLUCENT);
    this.dress(this.maskedInLight2D, WHITE);
    for (const object of this.maskedInLight2D) changes.set(object, "blendMode", 0);
    const mask = this.draw();
    return {"capture.png": capture, "diffuse.png": diffuse, "normals.png": normals, "ignore.png": mask};
  }

  /** Adds the pixels that something dark and unlit lies over: it shortens their normals.
   * @param {ImageData} mask @param {ImageData} normals */
  finishMask(mask, {data}) {
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      const length = Math.hypot(data[i] - 127.5, data[i + 1] - 127.5, data[i + 2] - 127.5);
      if (data[i] + data[i + 1] + data[i + 2] > 0 && Math.abs(length - 127.5) > 1) mask.data[i] = 255;
      if (mask.data[i] + mask.data[i + 1] + mask.data[i + 2] > 0) count++;
    }
    if (count) this.warnings.push(`${count} pixels are unlit, translucent or left out, and are ignored`);
  }

  /** All of them, also those past maxLights. The falloff is Light.frag's. */
  describeLights() {
    const {camera, renderer} = this;
    return this.scene.lights.lights.filter((light) => light.willRender(camera)).map((light) => ({
      position: this.toCanvas(light),
      radius: light.radius * camera.zoom,
      color: [light.color.r, light.color.g, light.color.b],
      intensity: light.intensity,
      falloff: "1.0 - d * d - h * h",
      height: 0.05 * Math.min(renderer.width, renderer.height) * camera.zoom,
    }));
  }
}

/** The current frame's files. Throws if it cannot be expressed.
 * @param {Phaser.Scene} scene @param {Options} [options] */
export function exportFrame(scene, options = {}) {
  const job = new Export(scene, options);
  let pictures;
  try {
    pictures = job.drawBuffers();
  } finally {
    job.changes.putBack();
  }
  job.finishMask(pictures["ignore.png"], pictures["normals.png"]);
  const ambient = scene.lights.ambientColor;
  return packFrame({
    size: [job.renderer.width, job.renderer.height],
    ambient: [ambient.r, ambient.g, ambient.b],
    light_buffer: {format: "ideal", scale: 1},
    buffers: {diffuse: "diffuse.png", normals: "normals.png"},
    lights: job.describeLights(),
    verify: {profile: "forward", ignore: "ignore.png", left_out: job.glows.flatMap((glow) => job.describeLeftOut(glow))},
  }, pictures, "Phaser 3", job.warnings);
}

/** Downloads them as frame.tar. @param {Phaser.Scene} scene @param {Options} [options] */
export const saveFrame = (scene, options) => download(() => exportFrame(scene, options));
