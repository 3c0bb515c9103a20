// The page of a scene's banding.
/* global data, byId, addRow */

const { figures, limits, pictures, profile } = data;
const PLOT = { left: 56, right: 600, top: 30, bottom: 320, width: 620, height: 364 };
const FORMAT_COLORS = {
  rgb4: "#ff7a70", rgb565: "#d898f0", rgb8: "#ffb060",
  rgb10: "#70b0ff", rgb16f: "#7fd68a", ideal: "#e8e4dc",
};

const distinct = (values) => [...new Set(values)];
const short = (number) => String(Number(number.toPrecision(3)));
const isOwn = (trial) => trial.format === figures.format && trial.scale === figures.scale;
const isGood = (trial) => trial.unbanded && trial.unclipped;
const hasFault = (trial) => trial.fault !== "none";
const faultOf = (trial) => (hasFault(trial) ? `, ${trial.fault.replace("-", " ")}` : "");
const nameOf = (trial) => `${trial.format} at scale ${short(trial.scale)}`;

// The sweep has only some scales, and the scene's own buffer belongs beside them.
const allTrials = figures.sweep.some(isOwn) ? figures.sweep : [...figures.sweep, figures];
const byScale = (a, b) => a.scale - b.scale;

// The buffers that have a picture, the scene's own first.
const views = [
  { trial: figures, picture: pictures.own },
  ...figures.sweep.map((trial, i) => ({ trial, picture: pictures.sweep[i] })),
].filter((view) => view.picture);

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// An axis has ticks, and gives each value's place along it from 0 to 1.

function linearAxis(title, low, high) {
  const span = high - low || 1;
  const power = 10 ** Math.floor(Math.log10(span / 6));
  const gap = power * [1, 2, 5, 10].find((factor) => span / (power * factor) <= 7);
  const first = Math.ceil(low / gap);
  const ticks = Array.from({ length: 8 }, (_, i) => (first + i) * gap);
  return {
    title,
    ticks: ticks.filter((tick) => tick <= low + span),
    place: (value) => (value - low) / span,
  };
}

// Logarithmic above `unit`, with room for 0 below it.
function logAxis(title, unit, ticks, highest) {
  const stretch = (value) => Math.asinh((2 * value) / unit) + 0.3;
  const end = ticks.find((tick) => tick >= highest) || ticks[ticks.length - 1];
  return {
    title,
    ticks: ticks.filter((tick) => tick <= end),
    place: (value) => stretch(Math.min(value, end)) / stretch(end),
  };
}

function drawChart(svg, across, up) {
  const x = (value) => PLOT.left + across.place(value) * (PLOT.right - PLOT.left);
  const y = (value) => PLOT.bottom - up.place(value) * (PLOT.bottom - PLOT.top);
  const label = (left, top, anchor, text) =>
    add(svg, "text", { x: left, y: top, "text-anchor": anchor }, text);
  const tickText = (tick) => Number(tick.toPrecision(6));
  svg.textContent = "";
  svg.setAttribute("viewBox", `0 0 ${PLOT.width} ${PLOT.height}`);
  for (const tick of across.ticks) {
    add(svg, "path", { class: "grid", d: `M${x(tick)} ${PLOT.top}V${PLOT.bottom}` });
    label(x(tick), PLOT.bottom + 18, "middle", tickText(tick));
  }
  for (const tick of up.ticks) {
    add(svg, "path", { class: "grid", d: `M${PLOT.left} ${y(tick)}H${PLOT.right}` });
    label(PLOT.left - 6, y(tick) + 4, "end", tickText(tick));
  }
  label(PLOT.right, PLOT.height - 6, "end", across.title);
  label(0, 16, "start", up.title);
  const trace = (points, stroke) =>
    add(svg, "polyline", { stroke, points: points.map(([a, b]) => `${x(a)},${y(b)}`).join(" ") });
  const shade = (left, right, top, fill) =>
    add(svg, "path", { fill, d: `M${left} ${PLOT.bottom}V${top}H${right}V${PLOT.bottom}` });
  return { x, y, label, trace, shade };
}

function showWords() {
  byId("title").textContent = `Banding of ${data.scene}, in ${nameOf(figures)}`;
  byId("advice").textContent = figures.advice;
  byId("advice").classList.toggle("bad", hasFault(figures));
  for (const [label, text] of data.words) addRow("words", label, text);
}

function updatePair() {
  const split = `${byId("split").value}%`;
  const chosen = byId("trial").selectedIndex;
  const { trial, picture } = views[chosen];
  const dither = byId("dither");
  dither.disabled = chosen > 0 || !pictures.switched;
  if (dither.disabled) dither.checked = figures.dither;
  const switched = dither.checked !== figures.dither;
  const source = switched ? pictures.switched : picture;
  if (byId("quantised").src !== source) byId("quantised").src = source;
  byId("buffer").textContent = switched
    ? `${nameOf(trial)}, ${dither.checked ? "dithered" : "not dithered"}`
    : `${nameOf(trial)}: step ${trial.max_step}, ${trial.clipped_percent.toFixed(2)}% clipped` +
      faultOf(trial);
  for (const button of document.querySelectorAll("#sweep button"))
    button.setAttribute("aria-pressed", Number(button.value) === chosen);
  byId("pair").style.filter = `brightness(${byId("gain").value})`;
  byId("ideal").style.clipPath = `inset(0 0 0 ${split})`;
  byId("divider").style.left = split;
}

// A whole zoom keeps the browser from adding bands of its own.
function fitPictures() {
  const { naturalWidth, naturalHeight } = byId("map");
  const room = Math.min(byId("advice").parentNode.clientWidth / naturalWidth, 720 / naturalHeight);
  for (const figure of document.querySelectorAll(".picture"))
    figure.style.maxWidth = `${naturalWidth * Math.max(1, Math.floor(room))}px`;
}

function showPictures() {
  byId("ideal").src = pictures.ideal;
  byId("map").addEventListener("load", fitPictures);
  byId("map").src = pictures.map;
  byId("dither").checked = figures.dither;
  for (const view of views) add(byId("trial"), "option", {}, nameOf(view.trial));
  for (const id of ["trial", "split", "dither", "gain"])
    byId(id).addEventListener("input", updatePair);
  updatePair();
}

function drawStaircase(id, first, end) {
  const [ideal, stored] = [profile.ideal, profile.stored].map((all) => all.slice(first, end));
  const values = [...ideal, ...stored];
  const chart = drawChart(
    byId(id),
    linearAxis("x, pixels", first, end),
    linearAxis("light (1 leaves the art as it is)", Math.min(...values), Math.max(...values))
  );
  const stairs = [];
  stored.forEach((value, i) => stairs.push([first + i, value], [first + i + 1, value]));
  chart.trace(ideal.map((value, i) => [first + i + 0.5, value]), "#70b0ff");
  chart.trace(stairs, "#ffb060");
  return chart;
}

function drawStaircases(centre) {
  const width = profile.ideal.length;
  const span = Math.min(width, Math.max(32, Math.min(width >> 2, 6 * figures.median_band_width)));
  const first = Math.max(0, Math.min(width - span, Math.round(centre - span / 2)));
  const whole = drawStaircase("staircase", 0, width);
  whole.shade(whole.x(first), whole.x(first + span), PLOT.top, "#ffffff18");
  drawStaircase("close-up", first, first + span);
  byId("column").value = centre;
}

function showStaircase() {
  const { ideal, light, name, suns } = profile;
  const lightName = name === null ? `lights[${light}]` : `lights[${light}] "${name}"`;
  byId("line").textContent =
    `The ${["red", "green", "blue"][profile.channel]} channel of row ${profile.y}` +
    (light < 0 ? "; no light is in view." : `, ${suns.includes(light) ? "under the sun" : "through the brightest light,"} ${lightName}.`);
  byId("staircase").addEventListener("click", (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * PLOT.width;
    drawStaircases(((x - PLOT.left) / (PLOT.right - PLOT.left)) * ideal.length);
  });
  byId("column").max = ideal.length - 1;
  byId("column").addEventListener("input", () => drawStaircases(Number(byId("column").value)));
  // Start on the light's flank, where it has all but faded and bands are widest.
  const [low, high] = [Math.min(...ideal), Math.max(...ideal)];
  const peak = ideal.indexOf(high);
  const way = peak < ideal.length / 2 ? 1 : -1;
  let flank = peak;
  while (ideal[flank + way] <= ideal[flank] && ideal[flank] > low + (high - low) / 16) flank += way;
  drawStaircases(flank);
}

function showTrade(formats) {
  const highest = (key) => Math.max(...allTrials.map((trial) => trial[key]));
  const svg = byId("trade");
  const chart = drawChart(
    svg,
    logAxis("clipped, % of pixels", 0.01, [0, 0.01, 0.1, 1, 10, 100], highest("clipped_percent")),
    logAxis("step, output codes", 1, [0, 1, 2, 4, 8, 16, 32, 64, 128, 256], highest("max_step"))
  );
  chart.shade(PLOT.left, chart.x(limits.clipped), chart.y(limits.step), "#7fd68a22");
  for (const format of [...formats.filter((other) => other !== figures.format), figures.format]) {
    const color = FORMAT_COLORS[format];
    // A buffer with a fault may have no steps, and would be drawn in the corner of the good ones.
    const misleads = (trial) => hasFault(trial) && trial.max_step <= limits.step && trial.unclipped;
    const trials = allTrials.filter((trial) => trial.format === format && !misleads(trial)).sort(byScale);
    chart.trace(trials.map((trial) => [trial.clipped_percent, trial.max_step]), color);
    const labels = [];
    for (const trial of trials) {
      const [cx, cy] = [chart.x(trial.clipped_percent), chart.y(trial.max_step)];
      const dot = add(svg, "circle", { cx, cy, r: isOwn(trial) ? 6 : 3, fill: color });
      add(dot, "title", {}, nameOf(trial));
      const crowded = labels.some(([x, y]) => Math.abs(x - cx) < 24 && Math.abs(y - cy) < 12);
      if (format === figures.format && !crowded) {
        chart.label(cx + 8, cy - 3, "start", `x${short(trial.scale)}`).style.fill = color;
        labels.push([cx, cy]);
      }
    }
    add(byId("formats"), "span", { class: "key", style: `border-color: ${color}` }, format);
  }
}

// A button, where the trial has a picture.
function addStep(cell, trial) {
  const index = isOwn(trial) ? 0 : views.findIndex((view) => view.trial === trial);
  const text = `${trial.max_step}${hasFault(trial) ? "!" : ""}`;
  if (hasFault(trial)) cell.title = nameOf(trial) + faultOf(trial);
  if (index < 0) {
    cell.textContent = text;
    return;
  }
  const label = `Show ${nameOf(trial)}, with a step of ${trial.max_step}${faultOf(trial)}`;
  const button = add(cell, "button", { value: index, "aria-label": label }, text);
  button.addEventListener("click", () => {
    byId("trial").selectedIndex = index;
    updatePair();
    byId("trial").focus({ preventScroll: true });
    byId("comparison").scrollIntoView();
  });
}

function showSweep(formats) {
  const heading = add(byId("sweep"), "tr");
  for (const title of ["scale", "clipped", ...formats]) add(heading, "th", {}, title);
  for (const scale of distinct([...allTrials].sort(byScale).map((trial) => trial.scale))) {
    const trials = allTrials.filter((trial) => trial.scale === scale);
    const row = add(byId("sweep"), "tr");
    add(row, "th", {}, `x${short(scale)}`);
    add(row, "td", {}, `${trials[0].clipped_percent.toFixed(2)}%`);
    for (const format of formats) {
      const trial = trials.find((other) => other.format === format);
      const cell = add(row, "td");
      if (!trial) continue;
      addStep(cell, trial);
      if (isGood(trial)) cell.classList.add("good");
      if (hasFault(trial)) cell.classList.add("bad");
      if (isOwn(trial)) cell.classList.add("own");
    }
  }
}

const sweptFormats = distinct(figures.sweep.map((trial) => trial.format));
showWords();
showStaircase();
showTrade(sweptFormats);
showSweep(sweptFormats);
showPictures();
