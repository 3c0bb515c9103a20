// The page of the bands in an engine's own picture.
/* global data, byId, make, addRow */

const [gain, split] = /** @type {HTMLInputElement[]} */ (["gain", "split"].map(byId));

function showControls() {
  byId("pair").style.filter = `brightness(${gain.value})`;
  byId("better").style.clipPath = `inset(0 0 0 ${split.value}%)`;
}

byId("title").textContent = `The bands of ${data.name}`;
for (const {cause, advice} of data.figures.findings?.length ? data.figures.findings : [data.figures]) {
  byId("advice").append(make("p", {}, make("strong", {}, `${cause}: `), advice));
}
for (const [label, text] of data.words) addRow("words", label, text);
for (const [id, url] of Object.entries(data.pictures)) if (url) byId(id).setAttribute("src", url);
byId("better").hidden = byId("comparison").hidden = !data.pictures.better;
byId("better-name").textContent = data.better;
gain.oninput = split.oninput = showControls;
showControls();
