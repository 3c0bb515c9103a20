/* global data */
"use strict";

/** @type {{verdict: import("../web/sconce.js").Verdict, trouble?: string, unchecked?: string[], strict?: boolean,
 *   index: string | null, pixels: number, suns?: number[], layer?: string | null, images: Record<string, string>}} */
const {verdict, trouble, unchecked = [], strict, index, pixels, suns = [], layer, images} = data;
const VIEWS = ["reference", "capture", "outside"];
const MOST_LISTED = 40;
/** @type {Record<string, [number, number]>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const zoomMenu = /** @type {HTMLSelectElement} */ (element("zoom"));
/** @type {Record<string, CanvasRenderingContext2D>} */
const pictures = {};
const pooledMap = Object.assign(document.createElement("canvas"), {className: "pooled"});
let zoom = 1;
let chosen = verdict.worst_at || [0, 0];
let pinned = false;

/** @param {string} table @param {string} heading @param {(string | number | null)[]} cells */
function addRow(table, heading, ...cells) {
  const row = /** @type {HTMLTableElement} */ (element(table)).insertRow();
  row.appendChild(document.createElement("th")).textContent = heading;
  return cells.map((text) => Object.assign(row.insertCell(), {textContent: text}));
}

/** @param {string} heading @param {string | null} text */
function addFact(heading, text) {
  if (text) addRow("facts", heading, text);
}

/** @param {string} key @param {(number | null)[]} indices @param {(string | null)[]} names */
function listNamed(key, indices, names) {
  const listed = indices.slice(0, MOST_LISTED).map((at, i) =>
    `${at === null ? "left-out light" : `${key}[${at}]`}${names[i] === null ? "" : ` ${names[i]}`}` +
    (key === "lights" && at !== null && suns.includes(at) ? " (a sun)" : ""));
  const more = indices.length - listed.length;
  return listed.join(", ") + (more ? ` and ${more} more` : "");
}

const percent = (/** @type {number} */ share) => `${Number((100 * share).toPrecision(3))}%`;

function showCauses() {
  const {findings, guess, inconclusive} = verdict;
  findings.forEach(({cause, detail, fix}, i) => {
    if (findings.length > 1) addFact(`Cause ${i + 1}`, `${cause}: ${detail}`);
    else addFact(inconclusive ? "Why" : "Cause", detail);
    addFact(inconclusive ? "What to change" : "Usual fix", fix);
  });
  addFact("Lights", listNamed("lights", verdict.lights, verdict.light_names));
  addFact("Occluders", listNamed("occluders", verdict.occluders, verdict.occluder_names));
  if (!guess) return;
  addFact("Only a guess", `${guess.cause} would explain ${percent(guess.explains)} of the error: ${guess.detail}`);
  addFact("If so", guess.fix);
}

function showEvidence() {
  const {sharpness, rests_on: restsOn, seam_at: seamAt, ring_at: ringAt} = verdict;
  if (restsOn) addFact("Rests on", `a narrower model, since its ranges are wide: ${restsOn}`);
  if (sharpness && verdict.stage !== "diffuse") {
    const {shift, gain, light} = sharpness;
    addFact("Sharpness", `It would have caught about ${shift ? `a shift of ${shift} pixel${shift === 1 ? "" : "s"}` : "no shift"}, ` +
      `${gain ? `a gain of ${gain}` : "no gain"} and ${light ? `a missing light of ${light}` : "no missing light"}.`);
  }
  if (seamAt) {
    addFact("Seams", `${verdict.seam_pixels} pixels, first at (${seamAt.join(", ")}). ` +
      "Drivers may read a texel from just outside a quad's source (pad the atlas to hide it), " +
      "or crack a quad that they clip.");
  }
  if (verdict.dithered) addFact("Dither", "It differs from the reference in an ordered pattern. GL_DITHER starts on.");
  if (verdict.debanded) addFact("Debanding", "It fits only with half a code of noise, such as is added to hide bands.");
  if (ringAt) {
    addFact("Rings", `${verdict.ring_pixels} pixels, first at (${ringAt.join(", ")}), lie along lines that are ` +
      "one code of light from the reference. Drivers may round so.");
  }
}

/** Lights that share a reason share a row, since there may be hundreds. */
function showWhatWasJudged() {
  addFact("Judged", `${verdict.judged_percent}% of the ${verdict.stage === "diffuse" ? "" : "lit "}pixels`);
  const unjudged = verdict.lights_not_judged;
  const reasons = [...new Set(unjudged.map(({reason}) => reason))];
  for (const reason of reasons.slice(0, MOST_LISTED)) {
    const lights = unjudged.filter((light) => light.reason === reason);
    addFact("Not judged", `${listNamed("lights", lights.map(({index}) => index), lights.map(({name}) => name))}: ${reason}`);
  }
  if (reasons.length > MOST_LISTED) addFact("Not judged", "more lights, for other reasons; --json lists them all");
}

function showFindings() {
  showCauses();
  showWhatWasJudged();
  if (!verdict.measured_by) return;
  if (!verdict.pass) addFact("Tightest fit", verdict.profile || "no profile");
  const narrower = verdict.pixels_outside && verdict.profile === verdict.measured_by ? "a narrower form of " : "";
  addFact("Pixels outside", `${verdict.pixels_outside}, by ${narrower}the ${verdict.measured_by} profile`);
  if (verdict.ignored_pixels) {
    addFact("Ignored", `${verdict.ignored_pixels} pixels, ${percent(verdict.ignored_pixels / pixels)} of the capture, hatched in the map`);
  }
  showEvidence();
}

function chooseHeadline() {
  if (trouble) return ["Not judged", "bad"];
  if (verdict.inconclusive) return ["Inconclusive: this is no pass", "unsure"];
  if (!verdict.pass) return [`Fail: ${verdict.causes.join(" and ")}`, "bad"];
  if (strict && unchecked.length) return ["Fail: --strict fails on what was not checked", "bad"];
  return [`Pass: ${verdict.profile}`, "good"];
}

function showVerdict() {
  const [headline, className] = chooseHeadline();
  Object.assign(element("headline"), {textContent: headline, className});
  document.title = `${headline} - ${document.title}`;
  if (index) {
    element("index").setAttribute("href", index);
    element("index").parentElement?.removeAttribute("hidden");
  }
  addFact("Scene", verdict.scene);
  addFact("Capture", trouble ? verdict.capture : `${verdict.capture} (the ${verdict.stage} stage${layer ? ` of the layer ${layer}` : ""})`);
  if (trouble) addFact("Why", trouble);
  else showFindings();
  for (const warning of unchecked) addFact("Not checked", warning);
}

/** @param {string} name */
async function loadPicture(name) {
  const image = new Image();
  await new Promise((onload) => Object.assign(image, {onload, src: images[name]}));
  const canvas = Object.assign(document.createElement("canvas"), {width: image.width, height: image.height});
  pictures[name] = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", {willReadFrequently: true}));
  pictures[name].drawImage(image, 0, 0);
}

/** @param {number} x @param {number} y @param {boolean} pin */
function choosePixel(x, y, pin) {
  const {width, height} = pictures.reference.canvas;
  chosen = [Math.min(Math.max(x, 0), width - 1), Math.min(Math.max(y, 0), height - 1)];
  pinned = pin;
  const [reference, capture, low, high] = ["reference", "capture", "low", "high"].map((name) =>
    [...pictures[name].getImageData(chosen[0], chosen[1], 1, 1).data.slice(0, 3)]);
  element("where").textContent = `Pixel (${chosen.join(", ")})`;
  element("unpin").hidden = !pinned;
  element("pictures").classList.toggle("pinned", pinned);
  element("values").textContent = "";
  addRow("values", "", "red", "green", "blue");
  addRow("values", "Reference", ...reference);
  addRow("values", "Range", ...low.map((least, c) => `${least} to ${high[c]}`));
  addRow("values", "Capture", ...capture).forEach((cell, c) => {
    cell.className = capture[c] < low[c] || capture[c] > high[c] ? "bad" : "good";
  });
  const side = Math.max(zoom, 7);
  const [left, top] = chosen.map((at) => (at + 0.5) * zoom - side / 2);
  for (const mark of document.querySelectorAll(".mark")) {
    mark.setAttribute("style", `left:${left}px;top:${top}px;width:${side}px;height:${side}px`);
  }
}

/** A browser shrinks a picture by dropping pixels. So a map that is shown small is covered by
 * blocks, two of the screen's pixels wide, that each have the colour of their worst pixel. */
function poolErrors() {
  pooledMap.hidden = zoom >= 1;
  if (pooledMap.hidden) return;
  const {width, height} = pictures.outside.canvas;
  const [map, capture, low, high] = ["outside", "capture", "low", "high"].map((name) =>
    pictures[name].getImageData(0, 0, width, height).data);
  const step = Math.ceil(2 / zoom);
  const blocks = new ImageData(Math.ceil(width / step), Math.ceil(height / step));
  const worst = new Uint8Array(blocks.width * blocks.height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const block = Math.floor(y / step) * blocks.width + Math.floor(x / step);
      for (let c = at; c < at + 3; c++) {
        const miss = Math.max(low[c] - capture[c], capture[c] - high[c]);
        if (miss <= worst[block]) continue;
        worst[block] = miss;
        blocks.data.set(map.subarray(at, at + 4), 4 * block);
      }
    }
  }
  Object.assign(pooledMap, {width: blocks.width, height: blocks.height});
  pooledMap.getContext("2d")?.putImageData(blocks, 0, 0);
  Object.assign(pooledMap.style, {width: `${width * zoom}px`, height: `${height * zoom}px`});
}

function centreOnChosen() {
  for (const view of VIEWS.map(element)) {
    view.scrollTo((chosen[0] + 0.5) * zoom - view.clientWidth / 2, (chosen[1] + 0.5) * zoom - view.clientHeight / 2);
  }
}

function applyZoom() {
  const {width, height} = pictures.reference.canvas;
  const fit = Math.min((element("reference").offsetWidth - 2) / width, (0.55 * innerHeight - 2) / height);
  zoom = Number(zoomMenu.value) || (fit < 1 ? fit : Math.floor(fit));
  VIEWS.forEach((name) => (pictures[name].canvas.style.width = `${width * zoom}px`));
  poolErrors();
  centreOnChosen();
  choosePixel(chosen[0], chosen[1], pinned);
}

/** The arrows scroll the page, as ever, until a pixel is pinned or a picture has the focus.
 * @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") return choosePixel(chosen[0], chosen[1], false);
  const inView = VIEWS.some((name) => event.target === element(name));
  if (!ARROWS[event.key] || event.altKey || event.target === zoomMenu || !(pinned || inView)) return;
  event.preventDefault();
  const [dx, dy] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 10 : 1));
  choosePixel(chosen[0] + dx, chosen[1] + dy, true);
  centreOnChosen();
}

/** @param {string} name */
function buildView(name) {
  const view = element(name);
  const canvas = pictures[name].canvas;
  const mark = Object.assign(document.createElement("div"), {className: "mark"});
  view.appendChild(document.createElement("div")).append(canvas, ...(name === "outside" ? [pooledMap] : []), mark);
  view.onscroll = () => VIEWS.forEach((other) => element(other).scrollTo(view.scrollLeft, view.scrollTop));
  const choose = (/** @type {MouseEvent} */ event, /** @type {boolean} */ pin) => {
    const box = canvas.getBoundingClientRect();
    choosePixel(Math.floor((event.clientX - box.left) / zoom), Math.floor((event.clientY - box.top) / zoom), pin);
  };
  canvas.onpointermove = (event) => pinned || choose(event, false);
  // A scroll ends in pointercancel instead, and a click's own position is rounded.
  canvas.onpointerup = (event) => choose(event, true);
}

async function showPictures() {
  await Promise.all(Object.keys(images).map(loadPicture));
  element("pictures").hidden = element("pixel").hidden = false;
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
  element("unpin").onclick = () => choosePixel(chosen[0], chosen[1], false);
  element("to-worst").hidden = !verdict.worst_at;
  element("to-worst").onclick = () => {
    [chosen, pinned] = [verdict.worst_at || chosen, true];
    if (zoom < 8) zoomMenu.value = "8";
    applyZoom();
    element("outside").scrollIntoView({block: "center"});
  };
  applyZoom();
}

showVerdict();
if (images.reference) {
  showPictures();
} else if (images.capture) {
  element("alone").hidden = false;
  element("alone").querySelector("img")?.setAttribute("src", images.capture);
}
