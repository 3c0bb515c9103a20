// The reference, the capture and the map of a verdict's page, which zoom and scroll together.
/* global data, byId, make, addRow, unpack */

/** As verdict_pictures.c writes them. The exact pixels are those of `area`, and there are overviews only if that is
 * not the whole frame.
 * @typedef {"reference" | "capture" | "outside"} View
 * @typedef {Record<`${View}_overview`, string | null> &
 *   Record<"capture_less_above" | "reference_less_capture" | "low_less_capture" | "high_less_low", string> &
 *   {size: number[], area: number[], has_every_range: boolean, heat: {from: number, color: number[]}[], alone?: string}} Pictures */
/** @typedef {Record<"reference" | "capture" | "low" | "high" | "misses", Uint8Array>} Planes */

/** @type {Pictures} */
const pictures = data.pictures;
/** @type {number[] | null} */
const worstAt = data.verdict.worst_at;
/** @type {View[]} */
const VIEWS = ["reference", "capture", "outside"];
/** @type {Record<string, number[]>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

const zoomMenu = /** @type {HTMLSelectElement} */ (byId("zoom"));
const pooledMap = make("canvas");
/** RGB bytes, but for `misses`, which has how far each pixel is outside its range. @type {Planes} */
let planes;
let zoom = 1, chosen = [0, 0], pinned = false;

// --- The pixels ---

/** @param {Uint8Array} bytes @param {Uint8Array} base @param {number} [lag] how many bytes `base` is behind */
function addTo(bytes, base, lag = 0) {
  for (let i = lag; i < bytes.length; i++) bytes[i] += base[i - lag];
}

/** @returns {Promise<Planes>} */
async function unpackPlanes() {
  const [capture, reference, low, high] = await Promise.all([pictures.capture_less_above,
    pictures.reference_less_capture, pictures.low_less_capture, pictures.high_less_low].map(unpack));
  addTo(capture, capture, 3 * pictures.area[2]);
  addTo(reference, capture);
  addTo(low, capture);
  addTo(high, low);
  const misses = new Uint8Array(capture.length / 3);
  for (let pixel = 0, i = 0; pixel < misses.length; pixel++) {
    for (const end = i + 3; i < end; i++) misses[pixel] = Math.max(misses[pixel], low[i] - capture[i], capture[i] - high[i]);
  }
  return {reference, capture, low, high, misses};
}

/** @param {HTMLCanvasElement} canvas @param {ImageData} image */
function paint(canvas, image) {
  Object.assign(canvas, {width: image.width, height: image.height}).getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @param {Uint8Array} rgb */
function imageOf(rgb) {
  const image = new ImageData(pictures.area[2], pictures.area[3]), rgba = image.data.fill(255);
  for (let from = 0, to = 0; from < rgb.length; to++) {
    for (const end = from + 3; from < end;) rgba[to++] = rgb[from++];
  }
  return image;
}

/** The reference in dim grey, and hatching where it was ignored. */
function groundOfMap() {
  const {reference, low, high} = planes, width = pictures.area[2];
  const grey = new Uint8Array(reference.length), anyIgnored = data.verdict.ignored_pixels > 0;
  for (let pixel = 0, i = 0; i < grey.length; pixel++, i += 3) {
    const isIgnored = anyIgnored && (low[i] | low[i + 1] | low[i + 2]) === 0 && (high[i] & high[i + 1] & high[i + 2]) === 255;
    grey[i] = grey[i + 1] = grey[i + 2] = isIgnored
      ? 63 * ((pixel % width + Math.floor(pixel / width)) >> 2 & 1)
      : (reference[i] + reference[i + 1] + reference[i + 2]) / 12;
  }
  return grey;
}

/** A browser shrinks a picture by dropping pixels. So a map that is shown small is drawn in blocks, two of the screen's
 * pixels wide, that each have the colour of their worst pixel. */
function drawErrors() {
  const [, , width, height] = pictures.area, {misses} = planes;
  const step = zoom >= 1 ? 1 : Math.ceil(2 / zoom);
  const blocks = new ImageData(Math.ceil(width / step), Math.ceil(height / step));
  const worst = new Uint8Array(blocks.width * blocks.height);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      if (!misses[pixel]) continue;
      const block = Math.floor(y / step) * blocks.width + Math.floor(x / step);
      worst[block] = Math.max(worst[block], misses[pixel]);
    }
  }
  const colors = Array.from({length: 256}, (_, miss) => [...pictures.heat.find(({from}) => miss >= from)?.color ?? [], 255]);
  worst.forEach((miss, block) => miss && blocks.data.set(colors[miss], 4 * block));
  paint(pooledMap, blocks);
}

// --- The chosen pixel ---

function showValues() {
  const [left, top, width, height] = pictures.area, [x, y] = [chosen[0] - left, chosen[1] - top];
  const isExact = x >= 0 && x < width && y >= 0 && y < height;
  byId("values").textContent = "";
  byId("not-kept").hidden = isExact;
  if (!isExact) return;
  const at = 3 * (y * width + x);
  const [reference, capture, low, high] = [planes.reference, planes.capture, planes.low, planes.high].map((plane) =>
    [...plane.subarray(at, at + 3)]);
  addRow("values", "", "red", "green", "blue");
  addRow("values", "Reference", ...reference.map(String));
  const hasRange = pictures.has_every_range || `${low}` !== `${capture}` || `${high}` !== `${capture}`;
  addRow("values", "Range", ...low.map((least, c) => (hasRange ? `${least}\u2013${high[c]}` : "fits")));
  addRow("values", "Capture", ...capture.map(String)).forEach((cell, c) => {
    cell.className = capture[c] < low[c] || capture[c] > high[c] ? "bad" : "good";
  });
}

/** @param {number[]} place @param {boolean} pin */
function choosePixel(place, pin) {
  chosen = place.map((at, axis) => Math.min(Math.max(at, 0), pictures.size[axis] - 1));
  pinned = pin;
  byId("where").textContent = `Pixel (${chosen.join(", ")})`;
  byId("unpin").hidden = !pinned;
  byId("pictures").classList.toggle("pinned", pinned);
  showValues();
  const side = Math.max(zoom, 7);
  const [left, top] = chosen.map((at) => (at + 0.5) * zoom - side / 2);
  for (const mark of document.querySelectorAll(".mark")) {
    mark.setAttribute("style", `left:${left}px;top:${top}px;width:${side}px;height:${side}px`);
  }
}

// --- The views ---

function centreOnChosen() {
  for (const view of VIEWS.map(byId)) {
    view.scrollTo((chosen[0] + 0.5) * zoom - view.clientWidth / 2, (chosen[1] + 0.5) * zoom - view.clientHeight / 2);
  }
}

function applyZoom() {
  const [width, height] = pictures.size;
  const fit = Math.min((byId("reference").offsetWidth - 3) / width, (0.55 * innerHeight - 2) / height);
  const least = 1 / Math.max(width, height); // a page in a hidden frame has no room at all
  zoom = Number(zoomMenu.value) || (fit < 1 ? Math.max(fit, least) : Math.floor(fit));
  byId("pictures").style.setProperty("--pixel", `${zoom}px`);
  drawErrors();
  centreOnChosen();
  choosePixel(chosen, pinned);
}

/** The arrows scroll the page, as ever, until a pixel is pinned or a picture has the focus.
 * @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") return choosePixel(chosen, false);
  const inView = VIEWS.some((name) => event.target === byId(name));
  if (!ARROWS[event.key] || event.altKey || event.target === zoomMenu || !(pinned || inView)) return;
  event.preventDefault();
  choosePixel(ARROWS[event.key].map((way, axis) => chosen[axis] + way * (event.shiftKey ? 10 : 1)), true);
  centreOnChosen();
}

/** @param {HTMLElement} element @param {number[]} box in the frame's pixels */
function placed(element, box) {
  const [left, top, width, height] = box.map((pixels) => `calc(${pixels} * var(--pixel))`);
  Object.assign(element.style, {left, top, width, height});
  return element;
}

/** @param {View} name */
function buildView(name) {
  const view = byId(name), whole = [0, 0, ...pictures.size], overview = pictures[`${name}_overview`];
  const sheet = placed(make("div", {className: "sheet"}), whole);
  if (overview) sheet.append(placed(make("img", {src: overview, alt: "", draggable: false}), whole));
  sheet.append(placed(paint(make("canvas"), imageOf(name === "outside" ? groundOfMap() : planes[name])), pictures.area));
  if (name === "outside") sheet.append(placed(pooledMap, pictures.area));
  sheet.append(make("div", {className: "mark"}));
  view.append(sheet);
  view.onscroll = () => VIEWS.forEach((other) => other === name || byId(other).scrollTo(view.scrollLeft, view.scrollTop));
  const choose = (/** @type {MouseEvent} */ event, /** @type {boolean} */ pin) => {
    const box = sheet.getBoundingClientRect();
    choosePixel([event.clientX - box.left, event.clientY - box.top].map((at) => Math.floor(at / zoom)), pin);
  };
  sheet.onpointermove = (event) => pinned || choose(event, false);
  // A scroll ends in pointercancel instead, and a click's own position is rounded.
  sheet.onpointerup = (event) => choose(event, true);
}

function explainPictures() {
  byId("legend").append(...[...pictures.heat].reverse().map(({from, color}) =>
    make("span", {className: "key", style: `background: rgb(${color})`}, `${from}`)),
  data.verdict.ignored_pixels ? " What was ignored is hatched." : "");
  const [left, top, width, height] = pictures.area;
  byId("fitting").hidden = pictures.has_every_range;
  byId("part").hidden = !pictures.capture_overview;
  byId("part").append(`(${left}, ${top}) to (${left + width - 1}, ${top + height - 1}).`);
}

async function showPictures() {
  planes = await unpackPlanes();
  chosen = worstAt ?? pictures.area.slice(0, 2);
  byId("pictures").hidden = byId("pixel").hidden = false;
  explainPictures();
  VIEWS.forEach(buildView);
  zoomMenu.add(new Option("whole picture", "0"));
  for (const times of [1, 2, 4, 8, 16, 32]) zoomMenu.add(new Option(`${times}x`, `${times}`));
  zoomMenu.onchange = applyZoom;
  let shownWidth = innerWidth; // a phone's height changes as it scrolls
  window.onresize = () => {
    if (innerWidth !== shownWidth) applyZoom();
    shownWidth = innerWidth;
  };
  document.onkeydown = onKey;
  byId("unpin").onclick = () => choosePixel(chosen, false);
  byId("to-worst").hidden = !worstAt;
  byId("to-worst").onclick = () => {
    [chosen, pinned] = [worstAt ?? chosen, true];
    if (zoom < 8) zoomMenu.value = "8";
    applyZoom();
    byId("outside").scrollIntoView({block: "center"});
  };
  applyZoom();
}

if (pictures?.alone) {
  byId("pictures").before(make("figure", {id: "alone"}, make("h2", {}, "The capture"),
    make("img", {src: pictures.alone, alt: "The capture", width: pictures.size[0]})));
} else if (pictures) {
  showPictures();
}
