// The page of the bands in an engine's own picture.
/* global data */
"use strict";
{
  /** @param {string} id */
  const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

  /** @param {HTMLElement} parent @param {string} tag @param {string} text */
  function add(parent, tag, text = "") {
    const child = parent.appendChild(document.createElement(tag));
    child.textContent = text;
    return child;
  }

  function showControls() {
    element("pair").style.filter = `brightness(${element("gain").value})`;
    element("better").style.clipPath = `inset(0 0 0 ${element("split").value}%)`;
  }

  element("title").textContent = `The bands of ${data.name}`;
  for (const {cause, advice} of data.figures.findings?.length ? data.figures.findings : [data.figures]) {
    const paragraph = add(element("advice"), "p");
    add(paragraph, "strong", `${cause}: `);
    paragraph.append(advice);
  }
  for (const [label, text] of data.words) {
    const row = add(element("words"), "tr");
    add(row, "th", label);
    add(row, "td", text);
  }
  element("shown").src = data.pictures.shown;
  element("map").src = data.pictures.map;
  element("better-name").textContent = data.better;
  element("gain").oninput = element("split").oninput = showControls;
  showControls();
  if (data.pictures.better) element("better").src = data.pictures.better;
  else element("better").style.display = element("comparison").style.display = "none";
}
