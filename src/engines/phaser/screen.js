// Stands between Phaser and WebGL. Both versions, and every kind of object, end in the same few calls,
// so this is where a pass changes how each draw blends, and which shader it has.
import {opaquePicture, refuse} from "../folder.js";
/** @import {Changes} from "../folder.js" */

/**
 * @typedef {object} Draw one call that Phaser is about to make
 * @property {WebGLProgram} program
 * @property {string} shader its fragment shader's text
 * @property {boolean} isOnScreen and not in a framebuffer of Phaser's
 * @property {number} source its blend's factor for the colour drawn
 * @property {number} destination and for the colour that is there
 * @property {number} equation
 *
 * @typedef {{shader?: string, source?: number, destination?: number, equation?: number}} DrawEdit
 * @typedef {{edit?: (draw: Draw) => DrawEdit | undefined, clearsToBlack?: boolean}} Pass
 */

const DRAW_CALLS = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
/** The last texture unit that every GPU has. A lit draw uses only the first few. */
const KEPT_UNIT = 7;

export class OwnScreen {
  /** The canvas is multisampled, so that a pixel at a sprite's edge mixes the light of two normals.
   * Until the changes are put back, a plain framebuffer takes its place.
   * @param {{gl: WebGLRenderingContext, width: number, height: number}} renderer @param {Changes} changes */
  constructor({gl, width, height}, changes) {
    this.gl = gl;
    this.width = width;
    this.height = height;
    this.changes = changes;
    /** @type {Pass} */
    this.pass = {};
    /** @type {Map<WebGLProgram, Map<string, WebGLProgram>>} */
    this.twins = new Map();
    this.kept = this.newTexture(gl.RGBA);
    this.framebuffer = this.newFramebuffer();

    this.intercept("bindFramebuffer", (call, [target, framebuffer]) => call(target, framebuffer ?? this.framebuffer));
    this.intercept("clear", (call, given) => this.clear(() => call(...given)));
    for (const name of DRAW_CALLS.filter((one) => one in gl)) this.intercept(name, (call, given) => this.edited(() => call(...given)));
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.getParameter(gl.FRAMEBUFFER_BINDING));
  }

  /** @param {string} name @param {(call: (...given: unknown[]) => void, given: unknown[]) => void} replacement */
  intercept(name, replacement) {
    const methods = /** @type {Record<string, (...given: unknown[]) => void>} */ (/** @type {unknown} */ (this.gl));
    const call = methods[name].bind(this.gl);
    this.changes.set(methods, name, (...given) => replacement(call, given));
  }

  /** Phaser remembers what is bound, so this leaves that as it was.
   * @param {WebGLTexture} texture @param {() => void} use */
  withTexture(texture, use) {
    const {gl} = this, unit = gl.getParameter(gl.ACTIVE_TEXTURE);
    gl.activeTexture(gl.TEXTURE0 + KEPT_UNIT);
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    use();
    gl.bindTexture(gl.TEXTURE_2D, bound);
    gl.activeTexture(unit);
  }

  /** @param {number} format */
  newTexture(format) {
    const {gl} = this, texture = gl.createTexture();
    this.changes.undos.push(() => gl.deleteTexture(texture));
    this.withTexture(texture, () => {
      gl.texImage2D(gl.TEXTURE_2D, 0, format, this.width, this.height, 0, format, gl.UNSIGNED_BYTE, null);
      for (const key of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, key, gl.NEAREST);
      for (const key of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, key, gl.CLAMP_TO_EDGE);
    });
    return texture;
  }

  newFramebuffer() {
    const {gl} = this, framebuffer = gl.createFramebuffer(), stencil = gl.createRenderbuffer();
    const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING), boundStencil = gl.getParameter(gl.RENDERBUFFER_BINDING);
    this.changes.undos.push(() => {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteRenderbuffer(stencil);
    });
    gl.bindRenderbuffer(gl.RENDERBUFFER, stencil);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, this.width, this.height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const color = this.newTexture(gl.getContextAttributes()?.alpha ? gl.RGBA : gl.RGB);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, stencil);
    gl.bindRenderbuffer(gl.RENDERBUFFER, boundStencil);
    gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
    return framebuffer;
  }

  get isBound() {
    return this.gl.getParameter(this.gl.FRAMEBUFFER_BINDING) === this.framebuffer;
  }

  /** @param {() => void} call */
  clear(call) {
    const {gl} = this, [red, green, blue, alpha] = gl.getParameter(gl.COLOR_CLEAR_VALUE);
    if (this.pass.clearsToBlack && this.isBound) gl.clearColor(0, 0, 0, alpha);
    call();
    gl.clearColor(red, green, blue, alpha);
  }

  /** @param {WebGLProgram} program @param {number} type */
  sourceOf(program, type) {
    const {gl} = this, shader = gl.getAttachedShaders(program)?.find((one) => gl.getShaderParameter(one, gl.SHADER_TYPE) === type);
    return (shader && gl.getShaderSource(shader)) ?? "";
  }

  /** A program that takes the same vertices, and has another fragment shader, with precise floats.
   * @param {WebGLProgram} program @param {string} fragmentShader */
  newTwin(program, fragmentShader) {
    const {gl} = this, twin = gl.createProgram();
    this.changes.undos.push(() => gl.deleteProgram(twin));
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = gl.createShader(type) ?? refuse("the WebGL context is lost");
      const source = type === gl.VERTEX_SHADER ? this.sourceOf(program, type) : fragmentShader;
      gl.shaderSource(shader, source.replaceAll("precision mediump float;", "precision highp float;"));
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) refuse(`a light shader is not as expected: ${gl.getShaderInfoLog(shader)}`);
      gl.attachShader(twin, shader);
      gl.deleteShader(shader);
    }
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES); i++) {
      const name = gl.getActiveAttrib(program, i)?.name ?? "";
      gl.bindAttribLocation(twin, gl.getAttribLocation(program, name), name);
    }
    gl.linkProgram(twin);
    if (!gl.getProgramParameter(twin, gl.LINK_STATUS)) refuse(`a light shader is not as expected: ${gl.getProgramInfoLog(twin)}`);
    return twin;
  }

  /** @param {number} type @param {WebGLUniformLocation | null} to @param {number | Float32Array} value */
  setUniform(type, to, value) {
    const {gl} = this;
    const sizes = /** @type {number[]} */ ([gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4]);
    const sides = /** @type {number[]} */ ([gl.FLOAT_MAT2, gl.FLOAT_MAT3, gl.FLOAT_MAT4]);
    const numbers = typeof value === "object" ? [...value] : [value];
    if (sides.includes(type)) Reflect.get(gl, `uniformMatrix${sides.indexOf(type) + 2}fv`).call(gl, to, false, numbers);
    else Reflect.get(gl, `uniform${numbers.length}${sizes.includes(type) ? "f" : "i"}v`).call(gl, to, numbers);
  }

  /** Makes the twin current, with the program's uniforms. The lights' are left out: no such pass has any.
   * @param {WebGLProgram} program @param {string} fragmentShader */
  useTwin(program, fragmentShader) {
    const {gl} = this, twins = this.twins.get(program) ?? new Map();
    const twin = twins.get(fragmentShader) ?? this.newTwin(program, fragmentShader);
    this.twins.set(program, twins.set(fragmentShader, twin));
    gl.useProgram(twin);
    for (let i = 0; i < gl.getProgramParameter(twin, gl.ACTIVE_UNIFORMS); i++) {
      const uniform = gl.getActiveUniform(twin, i);
      for (let element = 0; uniform && !uniform.name.startsWith("uLights[") && element < uniform.size; element++) {
        const name = uniform.name.replace(/\[0]$/, `[${element}]`), from = gl.getUniformLocation(program, name);
        if (from) this.setUniform(uniform.type, gl.getUniformLocation(twin, name), gl.getUniform(program, from));
      }
    }
    gl.uniform1i(gl.getUniformLocation(twin, "sconceKept"), KEPT_UNIT);
  }

  /** Makes one of Phaser's draws as the pass would have it. @param {() => void} call */
  edited(call) {
    const {gl} = this, program = gl.getParameter(gl.CURRENT_PROGRAM);
    if (!this.pass.edit || !program) return call();
    const [source, destination, equation, alphaSource, alphaDestination, alphaEquation] = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB,
      gl.BLEND_EQUATION_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA, gl.BLEND_EQUATION_ALPHA].map((key) => gl.getParameter(key));
    const shader = this.sourceOf(program, gl.FRAGMENT_SHADER);
    const edit = this.pass.edit({program, shader, isOnScreen: this.isBound, source, destination, equation});
    if (!edit) return call();
    try {
      gl.blendFuncSeparate(edit.source ?? source, edit.destination ?? destination, alphaSource, alphaDestination);
      gl.blendEquationSeparate(edit.equation ?? equation, alphaEquation);
      if (edit.shader) this.useTwin(program, edit.shader);
      if (edit.shader) this.withTexture(this.kept, call);
      else call();
    } finally {
      gl.useProgram(program);
      gl.blendFuncSeparate(source, destination, alphaSource, alphaDestination);
      gl.blendEquationSeparate(equation, alphaEquation);
    }
  }

  /** @param {() => void} drawScene @param {Pass} [pass] */
  picture(drawScene, pass = {}) {
    const {gl, width, height} = this, rows = new Uint8Array(width * height * 4);
    // A browser clears a canvas between frames, and a game may rely on that.
    this.pass = {clearsToBlack: true};
    if (this.isBound) gl.clear(gl.COLOR_BUFFER_BIT);
    this.pass = pass;
    drawScene();
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
    return opaquePicture(rows, width, height, true);
  }

  /** Lets later passes' shaders read the last picture, as `sconceKept`. */
  keep() {
    const {gl} = this;
    this.withTexture(this.kept, () => gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB, 0, 0, this.width, this.height, 0));
  }
}
