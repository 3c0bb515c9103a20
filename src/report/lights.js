// The page of `sconce lights`.
/* global data, byId, make, unpack */

/**
 * @typedef {object} Light
 * @property {number} index
 * @property {string | null} name
 * @property {number} cost_percent
 * @property {number} covered
 * @property {number} changed
 * @property {string} effect
 * @property {boolean} casts_shadows
 * @property {number} edges
 * @property {number[][]} corners
 */
/** @type {{size: number[], mean_overdraw: number, most_overdraw: number, lights: Light[], advice: string[], left_out: string[]}} */
const figures = data.figures;
const [width, height] = figures.size;

/** From few lights to many. */
const RAMP = [[40, 70, 160], [30, 150, 160], [120, 200, 80], [250, 210, 60], [245, 120, 40], [230, 40, 70]];
const MAP_ALPHA = 170;

/** @param {number} count */
function colorOf(count) {
  const place = (count - 1) / Math.max(figures.most_overdraw - 1, RAMP.length - 1) * (RAMP.length - 1);
  const low = Math.min(Math.floor(place), RAMP.length - 2);
  return RAMP[low].map((code, c) => Math.round(code + (RAMP[low + 1][c] - code) * (place - low)));
}

async function drawMap() {
  const counts = new Int32Array((await unpack(data.pictures.overdraw)).buffer);
  const map = new ImageData(width, height);
  /** @type {number[][]} */
  const colors = [[0, 0, 0, 0]];
  counts.forEach((count, pixel) => map.data.set(colors[count] ??= [...colorOf(count), MAP_ALPHA], 4 * pixel));
  Object.assign(/** @type {HTMLCanvasElement} */ (byId("map")), {width, height}).getContext("2d")?.putImageData(map, 0, 0);
}

function showLegend() {
  const most = figures.most_overdraw, keys = Math.min(most, RAMP.length);
  for (let i = 0; i < keys; i++) {
    const count = 1 + Math.round(i * (most - 1) / Math.max(keys - 1, 1));
    byId("legend").append(make("span", {className: "key", style: `border-color: rgb(${colorOf(count)})`}, `${count}`));
  }
}

/** @param {Light} light */
function addLight(light) {
  const row = byId("rows").appendChild(make("tr", {tabIndex: 0},
    make("td", {}, `${light.cost_percent.toFixed(1)}%`),
    make("td", {}, light.covered.toLocaleString("en")),
    light.changed ? make("td", {}, `${Math.ceil(100 * light.changed / light.covered)}%`) : make("td", {className: "bad"}, light.effect),
    make("td", {}, light.casts_shadows ? `${light.edges}` : "-"),
    make("td", {}, light.name ?? `lights[${light.index}]`)));
  row.onpointerenter = row.onfocus = () => byId("quad").setAttribute("points", light.corners.join(" "));
}

byId("title").textContent = `The lights of ${data.scene}`;
byId("summary").textContent = `A pixel is under ${figures.mean_overdraw.toFixed(1)} lights' quads on average, ` +
  `and under ${figures.most_overdraw} at most.` +
  (figures.left_out.length ? ` The exporter left out ${figures.left_out.join(", ")}.` : "");
byId("advice").append(...figures.advice.map((line) => make("li", {}, line)));
byId("frame").setAttribute("src", data.pictures.frame);
byId("outlines").setAttribute("viewBox", `0 0 ${width} ${height}`);
byId("shown").onchange = () => byId("map").style.visibility = byId("map").style.visibility ? "" : "hidden";
figures.lights.forEach(addLight);
showLegend();
drawMap();
