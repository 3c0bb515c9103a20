// The page of `sconce lights`.
/* global data */
"use strict";
{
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

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @param {HTMLElement} parent @param {string} tag @param {string} text */
  function add(parent, tag, text = "") {
    const child = parent.appendChild(document.createElement(tag));
    child.textContent = text;
    return child;
  }

  /** @param {number} count */
  function colorOf(count) {
    const place = (count - 1) / Math.max(figures.most_overdraw - 1, RAMP.length - 1) * (RAMP.length - 1);
    const low = Math.min(Math.floor(place), RAMP.length - 2);
    return RAMP[low].map((code, c) => Math.round(code + (RAMP[low + 1][c] - code) * (place - low)));
  }

  /** Each pixel of the picture holds a count, lowest byte first. */
  async function drawMap() {
    const counts = new Image();
    counts.src = data.pictures.overdraw;
    await counts.decode();
    const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (element("map")), {width, height});
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.drawImage(counts, 0, 0);
    const map = context.getImageData(0, 0, width, height), bytes = map.data;
    /** @type {number[][]} */
    const colors = [[0, 0, 0, 0]];
    for (let i = 0; i < bytes.length; i += 4) {
      const count = bytes[i] | bytes[i + 1] << 8 | bytes[i + 2] << 16;
      bytes.set(colors[count] ??= [...colorOf(count), MAP_ALPHA], i);
    }
    context.putImageData(map, 0, 0);
  }

  function showLegend() {
    const most = figures.most_overdraw, keys = Math.min(most, RAMP.length);
    for (let i = 0; i < keys; i++) {
      const count = 1 + Math.round(i * (most - 1) / Math.max(keys - 1, 1));
      const key = add(element("legend"), "span", `${count}`);
      key.className = "key";
      key.style.borderColor = `rgb(${colorOf(count).join()})`;
    }
  }

  /** @param {Light} light */
  function addRow(light) {
    const row = add(element("rows"), "tr");
    add(row, "td", `${light.cost_percent.toFixed(1)}%`);
    add(row, "td", light.covered.toLocaleString("en"));
    const changes = add(row, "td", light.changed ? `${Math.ceil(100 * light.changed / light.covered)}%` : light.effect);
    changes.className = light.changed ? "" : "bad";
    add(row, "td", light.casts_shadows ? `${light.edges}` : "-");
    add(row, "td", light.name ?? `lights[${light.index}]`);
    row.tabIndex = 0;
    row.onpointerenter = row.onfocus = () => element("quad").setAttribute("points", light.corners.join(" "));
  }

  element("title").textContent = `The lights of ${data.scene}`;
  element("summary").textContent = `A pixel is under ${figures.mean_overdraw.toFixed(1)} lights' quads on average, ` +
    `and under ${figures.most_overdraw} at most.` +
    (figures.left_out.length ? ` The exporter left out ${figures.left_out.join(", ")}.` : "");
  figures.advice.forEach((line) => add(element("advice"), "li", line));
  element("frame").setAttribute("src", data.pictures.frame);
  element("outlines").setAttribute("viewBox", `0 0 ${width} ${height}`);
  element("shown").onchange = () => element("map").style.visibility = element("map").style.visibility ? "" : "hidden";
  figures.lights.forEach(addRow);
  showLegend();
  drawMap();
}
