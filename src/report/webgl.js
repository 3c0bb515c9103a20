// The page that draws an exported frame with WebGL.
/* global data, byId, make, shellCommand, bytesOf */

// Walks frame.gpu, the pass list of sconce/passes.h.
const list = data.frame.gpu;
// WebGL 1 is nearest to the GLES 2 that the list is written for, but it has neither of these buffers.
const isWebGl2 = list.textures.some(({format}) => format === "rgb10" || format === "ideal");
const gl = make("canvas").getContext(isWebGl2 ? "webgl2" : "webgl", {antialias: false, depth: false});
// A browser renames a download that has some other characters, and the command must name the file that it saves.
const savedName = data.frame.name.replace(/^\.|[^\p{L}\p{N}@.+_-]/gu, "_");

function show(id, text) {
  byId(id).textContent = text;
}

function extension(name, purpose) {
  const found = gl.getExtension(name);
  if (!found) throw new Error(`This browser cannot ${purpose}: it lacks ${name}.`);
  return found;
}

// --- Loading ---

function loadBuffer(kind, name) {
  if (!name) return null;
  const buffer = gl.createBuffer();
  gl.bindBuffer(kind, buffer);
  gl.bufferData(kind, bytesOf(data.files[name]), gl.STATIC_DRAW);
  return buffer;
}

function loadMesh(mesh) {
  return {
    attributes: mesh.attributes,
    vertices: loadBuffer(gl.ARRAY_BUFFER, mesh.vertices),
    indices: loadBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.indices),
  };
}

function setUniforms(program, uniforms) {
  for (const [name, values] of Object.entries(uniforms)) {
    const location = gl.getUniformLocation(program, name);
    if (values.length === 16) gl.uniformMatrix4fv(location, false, values);
    else gl[`uniform${values.length}fv`](location, values);
  }
}

function loadProgram(source) {
  const program = gl.createProgram();
  let log = "";
  for (const [type, name] of [[gl.VERTEX_SHADER, source.vertex], [gl.FRAGMENT_SHADER, source.fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, new TextDecoder().decode(bytesOf(data.files[name])));
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    log += gl.getShaderInfoLog(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`The ${source.name} shaders do not link: ${log}${gl.getProgramInfoLog(program)}`);
  }
  gl.useProgram(program);
  setUniforms(program, source.uniforms);
  return program;
}

// The arguments after the size are those of texImage2D after the level.
function createTexture([width, height], ...image) {
  const longest = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  if (Math.max(width, height) > longest) {
    throw new Error(`This driver has no ${width}x${height} texture: its longest side is ${longest}.`);
  }
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  gl.texImage2D(gl.TEXTURE_2D, 0, ...image);
  return texture;
}

async function loadImage({file, size}) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, {onload, onerror, src: data.files[file]}));
  return {texture: createTexture(size, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image)};
}

// Returns texImage2D's internal format, format and type.
function texelsOf(format) {
  if (format === "ideal") {
    extension("EXT_color_buffer_float", "make an ideal buffer");
    extension("EXT_float_blend", "blend into an ideal buffer");
    return [gl.RGBA32F, gl.RGBA, gl.FLOAT];
  }
  if (format === "rgb16f") {
    gl.getExtension("EXT_color_buffer_half_float");
    if (isWebGl2) return [gl.RGBA16F, gl.RGBA, gl.HALF_FLOAT];
    return [gl.RGBA, gl.RGBA, extension("OES_texture_half_float", "make an rgb16f buffer").HALF_FLOAT_OES];
  }
  return {
    rgb8: [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE],
    rgb4: [gl.RGBA, gl.RGBA, gl.UNSIGNED_SHORT_4_4_4_4],
    rgb565: [gl.RGB, gl.RGB, gl.UNSIGNED_SHORT_5_6_5],
    rgb10: [gl.RGB10_A2, gl.RGBA, gl.UNSIGNED_INT_2_10_10_10_REV],
  }[format];
}

function createTarget({size, format, stencil}) {
  const [stored, layout, type] = texelsOf(format);
  const texture = createTexture(size, stored, ...size, 0, layout, type, null);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  if (stencil) {
    // WebGL promises a stencil only together with depth.
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, ...size);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, buffer);
  }
  if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
    const more = stencil ? " with a stencil" : "";
    throw new Error(`This driver cannot draw into a ${size.join("x")} ${format} buffer${more}.`);
  }
  return {texture, framebuffer};
}

async function load() {
  gl.disable(gl.DITHER);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  return {
    textures: await Promise.all(list.textures.map((source) => (source.file ? loadImage : createTarget)(source))),
    meshes: list.meshes.map(loadMesh),
    programs: list.programs.map(loadProgram),
  };
}

// --- Drawing ---

function setSwitch(name, on) {
  if (on) gl.enable(name);
  else gl.disable(name);
}

function setState({blend, stencil}) {
  setSwitch(gl.BLEND, blend);
  if (blend) {
    gl.blendEquation(blend.equation === "MAX" && !isWebGl2 ? extension("EXT_blend_minmax", "blend by max").MAX_EXT : gl[blend.equation]);
    gl.blendFunc(gl[blend.source], gl[blend.destination]);
  }
  setSwitch(gl.STENCIL_TEST, stencil);
  if (stencil) {
    gl.stencilFunc(gl[stencil.test], stencil.reference, 0xff);
    gl.stencilOp(gl.KEEP, gl.KEEP, stencil.marks ? gl.REPLACE : gl.KEEP);
  }
  const colors = !stencil?.marks;
  gl.colorMask(colors, colors, colors, colors);
}

function bindSamplers(loaded, program, samplers) {
  samplers.forEach(({name, texture, filter}, unit) => {
    const format = filter === "LINEAR" && list.textures[texture].format;
    if (format === "rgb16f" && !isWebGl2) extension("OES_texture_half_float_linear", "filter an rgb16f buffer");
    if (format === "ideal") extension("OES_texture_float_linear", "filter an ideal buffer");
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, loaded.textures[texture].texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl[filter]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl[filter]);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  });
}

// Returns the locations that it has switched on.
function bindMesh(program, mesh) {
  gl.bindBuffer(gl.ARRAY_BUFFER, mesh.vertices);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
  return mesh.attributes.flatMap((name, i) => {
    const location = gl.getAttribLocation(program, name);
    if (location < 0) return [];
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 16 * mesh.attributes.length, 16 * i);
    gl.enableVertexAttribArray(location);
    return [location];
  });
}

function runDraw(loaded, draw) {
  const program = loaded.programs[draw.program];
  const mesh = loaded.meshes[draw.mesh];
  gl.useProgram(program);
  setState(draw);
  setUniforms(program, draw.uniforms);
  bindSamplers(loaded, program, draw.samplers);
  const locations = bindMesh(program, mesh);
  if (mesh.indices) gl.drawElements(gl.TRIANGLES, draw.corner_count, gl.UNSIGNED_SHORT, 2 * draw.first_corner);
  else gl.drawArrays(gl.TRIANGLES, draw.first_corner, draw.corner_count);
  locations.forEach((location) => gl.disableVertexAttribArray(location));
}

function runPass(loaded, pass) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, loaded.textures[pass.target].framebuffer);
  gl.viewport(0, 0, ...list.textures[pass.target].size);
  setSwitch(gl.SCISSOR_TEST, pass.scissor);
  if (pass.scissor) gl.scissor(...pass.scissor);
  gl.colorMask(true, true, true, true);
  if (pass.clear_color) gl.clearColor(...pass.clear_color);
  const clears = (pass.clear_color ? gl.COLOR_BUFFER_BIT : 0) | (pass.clear_stencil ? gl.STENCIL_BUFFER_BIT : 0);
  if (clears) gl.clear(clears);
  pass.draws.forEach((draw) => runDraw(loaded, draw));
}

// --- Captures and timing ---

function readPicture(loaded, target) {
  const [width, height] = list.textures[target].size;
  const bytes = new Uint8Array(4 * width * height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, loaded.textures[target].framebuffer);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  for (let i = 3; i < bytes.length; i += 4) bytes[i] = 255;
  const picture = new ImageData(width, height);
  // GL's row 0 is the bottom one.
  for (let y = 0; y < height; y++) {
    picture.data.set(bytes.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  }
  const canvas = Object.assign(document.createElement("canvas"), {width, height});
  canvas.getContext("2d").putImageData(picture, 0, 0);
  return canvas.toDataURL("image/png");
}

function addCapture(loaded, stage, layer) {
  const target = list.textures.findIndex((texture) => texture.stage === stage && texture.layer === layer);
  if (target < 0) return;
  const layerName = data.frame.layers[layer];
  const figure = document.createElement("figure");
  const picture = Object.assign(new Image(), {src: readPicture(loaded, target), alt: `The ${stage} stage`});
  const ending = layer ? `layer-${layer}.${stage}` : stage;
  const link = document.createElement("a");
  link.download = `${savedName}.${ending}.png`;
  link.href = picture.src;
  link.id = ending;
  link.textContent = `Save ${link.download}`;
  figure.append(picture, document.createElement("figcaption"));
  figure.lastChild.append(link, layer ? `, of the layer ${layerName}` : "");
  byId("stages").append(figure);
}

// The time to run the light passes so often, and then to wait for the GPU. finish() does not wait,
// but reading a pixel that depends on them does.
function timeRepeats(loaded, repeats) {
  const lights = list.passes.filter((pass) => pass.job === "light");
  const capture = list.passes.find((pass) => pass.job === "capture");
  const start = performance.now();
  for (let i = 0; i < repeats; i++) {
    lights.forEach((pass) => runPass(loaded, pass));
    gl.flush();
  }
  runPass(loaded, {...capture, scissor: [0, 0, 1, 1]});
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return performance.now() - start;
}

// Browsers' clocks are coarse, so the passes are repeated until they fill a tenth of a second. What
// the wait costs by itself is taken off.
function timeLights(loaded) {
  const wait = Math.min(...[0, 0, 0].map((none) => timeRepeats(loaded, none)));
  for (let repeats = 1; ; repeats *= 4) {
    const elapsed = Math.max(timeRepeats(loaded, repeats) - wait, 0);
    if (elapsed >= 100 || repeats >= 256) {
      const lights = `${data.light_count} light${data.light_count === 1 ? "" : "s"}`;
      return `${(elapsed / repeats).toFixed(3)} ms for ${lights} (the mean of ${repeats})`;
    }
  }
}

function verifyCommand() {
  const files = [data.verify.scene, `${savedName}.final.png`].map((name) => name.replace(/^-/, "./-"));
  return shellCommand(["sconce", "verify", ...files, ...data.verify.flags]);
}

async function main() {
  show("name", data.frame.name);
  if (!gl) throw new Error(`This browser has no WebGL${isWebGl2 ? " 2" : ""}.`);
  const about = gl.getExtension("WEBGL_debug_renderer_info");
  show("driver", gl.getParameter(about ? about.UNMASKED_RENDERER_WEBGL : gl.RENDERER));
  show("subpixel", gl.getParameter(gl.SUBPIXEL_BITS));
  const loaded = await load();
  list.passes.forEach((pass) => runPass(loaded, pass));
  for (const layer of data.frame.layers.keys()) {
    ["final", "light", "diffuse", "normals"].forEach((stage) => addCapture(loaded, stage, layer));
  }
  show("timing", timeLights(loaded));
  const fault = gl.getError();
  if (fault) throw new Error(`The driver reports GL error 0x${fault.toString(16)}.`);
  show("command", verifyCommand());
  byId("drawn").hidden = false;
  show("status", "Done.");
}

main().catch((error) => {
  show("status", error.message || "A texture did not load.");
  byId("status").className = "bad";
  byId("stages").replaceChildren();
  byId("not-drawn").hidden = false;
});
