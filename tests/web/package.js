// The npm package, installed from its tarball outside the checkout, against the native command.
import assert from "node:assert/strict";
import {spawnSync} from "node:child_process";
import {mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {test} from "node:test";
import {pathToFileURL} from "node:url";
import {runInNewContext} from "node:vm";
import {BINARY_DIR, SOURCE_DIR} from "../pages/browser.js";

assert.ok(process.env.SCONCE_PACKAGE, "set SCONCE_PACKAGE to what scripts/npm-package prints");
const folder = realpathSync(mkdtempSync(join(tmpdir(), "sconce-package-")));
process.chdir(folder);
process.on("exit", () => rmSync(folder, {recursive: true}));

const env = {...process.env, SOURCE: SOURCE_DIR, NATIVE: join(BINARY_DIR, "sconce"), WASM: join(folder, "node_modules/.bin/sconce")};
const shell = (/** @type {string} */ command) => spawnSync("sh", ["-c", command], {env, encoding: "utf8"});

/** @param {string} command */
function run(command, expectedStatus = 0) {
  const {status, stdout, stderr} = shell(command);
  assert.equal(status, expectedStatus, `${command}\n${stdout}${stderr}`);
  return stdout;
}

run(`echo '{"type": "module"}' >package.json && npm install --offline --no-audit --no-fund "$SCONCE_PACKAGE" &&
  echo 'export * from "sconce";' >user.js && cp -r "$SOURCE/scenes" "$SOURCE/golden" .`);
/** @type {typeof import("../../src/web/sconce.js")} */
const {render, verify, banding, lights, checkGolden, updateGolden, encodePng, SconceError} = await import(pathToFileURL("user.js").href);

const LAMP = {position: [20.5, 10.5], radius: 9, name: "lamp"};
const SCENE = {size: [40, 20], background: "#c8c8c8", lights: [{position: [4, 4], radius: 4}, LAMP]};

test("every golden matches on the plain and the vector kernel", () => {
  assert.match(run("npx --offline sconce --version"), /kernels: scalar sse2 \(default sse2\)/);
  const native = run("$NATIVE golden check scenes golden");
  for (const isa of ["scalar", "sse2"]) assert.equal(run(`$WASM golden check scenes golden --isa ${isa}`), native);
});

/** A small scene of every kind of light, in any format. @param {number} seed */
function seededScene(seed) {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const upTo = (/** @type {number} */ most) => Math.round(random() * most * 8) / 8;
  /** @template T @param {T[]} choices */
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
  const sometimes = (/** @type {object} */ keys) => (random() < 0.25 ? keys : {});
  const point = () => [upTo(90) - 10, upTo(70) - 10];
  const light = () => ({
    position: point(), radius: upTo(oneOf(12, 60, 400)), color: [upTo(1), upTo(2), random()], attenuation: oneOf(1, 2, 0.1 + 4 * random()),
    ...sometimes({falloff: oneOf("1.0 - d * d", "0.02 / (d * d)", "floor(4.0 * d) / 4.0", "exp(-d * p) * cos(9.0 * angle)", "min(d / h, sqrt(d - 0.5))")}),
    ...sometimes({image: "../scenes/art/tiles.png", filter: oneOf("linear", "nearest"), rotation: upTo(360)}),
    ...sometimes({cone: [upTo(60), 60 + upTo(200)], stretch: [1, 0.5 + upTo(2)]}),
    ...sometimes({height: upTo(30)}),
    ...sometimes({shadow: oneOf(1, 0.75), source_radius: oneOf(0, upTo(6))}),
  });
  const sprite = () => ({type: "sprite", image: "../scenes/art/tiles.png", position: point(), rotation: oneOf(0, upTo(360)), tint: [1, upTo(1), 1, oneOf(1, random())],
    ...sometimes({normals: "../scenes/art/tiles.png"})});
  return {
    size: [40 + Math.floor(upTo(40)), 50], background: "#908070", ambient: [0.1, upTo(0.5), 0], ...sometimes({linear_light: true}),
    light_buffer: {format: oneOf("rgb8", "rgb8", "rgb4", "rgb565", "rgb10", "rgb16f", "ideal"), scale: oneOf(1, 4, 7.5),
      ...oneOf({}, {}, {dither: true}, {blend: "max"}, {blend: "screen"}), ...sometimes({size: [23, 17]})},
    diffuse: [sprite(), sprite()],
    lights: Array.from({length: 8}, light),
    occluders: [{rect: [...point(), 9, 5]}, {polygon: [point(), point(), point()], faces: oneOf("both", "front", "back")}],
  };
}

test("seeded scenes give the native build's bytes on both kernels", () => {
  run("mkdir seeded");
  for (let seed = 1; seed <= 200; seed++) writeFileSync(`seeded/${seed}.json`, JSON.stringify(seededScene(Math.imul(seed, 0x9e3779b9))));
  run("$NATIVE golden update seeded held");
  for (const isa of ["scalar", "sse2"]) assert.match(run(`$WASM golden check seeded held --isa ${isa}`), /600 goldens hold/);
});

test("the command prints, writes and exits as the native one does", () => {
  run("$NATIVE render scenes/lantern.json --light-scale 2 -o wrong.png && ln -s scenes/dungeon.json link.json && ln -s scenes/art art");
  for (const words of [
    "render scenes/crypt.tmx --stage all -o out/deep/",
    "render link.json -o 'out/naïve ☃.png'",
    "render scenes/fireball.json --frames 0:2 --fps 2 -o out/%d.png",
    "render scenes/dither.json -o - >out/piped.png",
    "render scenes/dither.json -o /dev/null",
    "render scenes/dungeon.json -o art/tiles.png",
    "render none.json -o out/a.png",
    "render --nonsense",
    "verify scenes/lantern.json wrong.png --json --report out/page.html --diff out/diff.png",
    "verify scenes/claims golden --report out",
    "compare wrong.png golden/dungeon.final.png",
    "probe scenes/soft-shadows.json 100 60 --json",
    "banding scenes/window.json --json --map out/map.png",
    "export scenes/normal-map.json -o out",
  ]) {
    const [native, wasm] = ["NATIVE", "WASM"].map((build) => {
      const {status, stdout, stderr} = shell(`rm -rf ${build}; mkdir out; $${build} ${words}; code=$?; mv out ${build}; exit $code`);
      return {words, status, stdout, stderr};
    });
    assert.deepEqual(wasm, native);
    run("diff -rq NATIVE WASM");
  }
});

test("a file is replaced through its link, and keeps its mode", () => {
  run("echo old >real.png && chmod 640 real.png && ln -s \"$PWD/real.png\" view.png && $WASM render scenes/dungeon.json -o view.png");
  run("test -L view.png && test $(stat -c %a real.png) = 640 && $NATIVE compare real.png golden/dungeon.final.png");
});

test("layers, blends and suns give the native build's bytes, and a layer is picked by its name", async () => {
  run("$NATIVE golden update \"$SOURCE/tests/gpu/scenes\" kinds");
  for (const isa of ["scalar", "sse2"]) run(`$WASM golden check "$SOURCE/tests/gpu/scenes" kinds --isa ${isa}`);
  const files = {"hud.png": {width: 40, height: 20, data: new Uint8Array(3200).fill(40)}};
  const scene = {...SCENE, layers: [{name: "hud", diffuse: "hud.png"}], lights: [{direction: [1, 0], layers: ["hud"]}]};
  const {diffuse, light, final} = await render(scene, {files, layer: "hud"});
  assert.deepEqual([diffuse.data[0], light.data[0], final.data[0]], [40, 64, 40]);
  assert.equal((await banding(scene, {files, layer: "hud"})).layer, "hud");
  assert.ok((await verify(scene, light, {files, stage: "light", layer: "hud"})).pass);
  await assert.rejects(render(scene, {files, layer: "sky"}), (error) => error instanceof SconceError && /sky/.test(error.message));
});

test("render takes a path, or a scene and its files in memory", async () => {
  const onDisk = await render("scenes/lantern.json");
  for (const stage of /** @type {const} */ (["diffuse", "light", "final"])) {
    writeFileSync("mine.png", await encodePng(onDisk[stage]));
    run(`$NATIVE render scenes/lantern.json --stage ${stage} -o native.png && $NATIVE compare --alpha native.png mine.png`);
  }
  const scene = JSON.parse(readFileSync("scenes/lantern.json", "utf8"));
  const files = Object.fromEntries(readdirSync("scenes/art").map((name) => [`art/${name}`, readFileSync(`scenes/art/${name}`)]));
  assert.deepEqual(await render(scene, {files, isa: "scalar"}), onDisk);

  // A light of 1 stores 64, and lights 200 as 201.
  const {final} = await render({...SCENE, background: "#000000"}, {diffuse: {width: 40, height: 20, data: new Uint8Array(3200).fill(200)}});
  assert.deepEqual([...final.data.subarray(4 * 420, 4 * 421)], [201, 201, 201, 255]);
  const small = await render({...SCENE, light_buffer: {size: [10, 5]}, ambient: [20, 20, 20]});
  assert.deepEqual([small.light.width, small.light.height, small.light.data.length], [10, 5, 200]);
  assert.match(small.warnings[0], /ambient/);
});

test("verify judges pixels in memory", async () => {
  const {final: right} = await render(SCENE);
  const {final: wrong} = await render({...SCENE, lights: SCENE.lights.slice(0, 1)});
  const rows = Array.from({length: 20}, (_, y) => [...right.data.subarray(160 * y, 160 * y + 160)]);
  const flipped = {...right, data: Uint8Array.from(rows.reverse().flat())};
  assert.equal((await verify(SCENE, right)).profile, "tight");
  assert.equal((await verify(SCENE, flipped)).pass, false);
  assert.equal((await verify(SCENE, flipped, {flipY: true})).pass, true);
  assert.equal((await verify(SCENE, wrong, {ignore: [[10, 0, 10, 20], [20, 0, 20, 20]], minJudged: 10})).pass, true);

  const verdict = await verify(SCENE, await encodePng(wrong), {report: true});
  assert.deepEqual([verdict.pass, verdict.cause, verdict.light_names], [false, "missing-light", ["lamp"]]);
  assert.match(`${verdict.report}`, /^<!DOCTYPE html>.*missing-light/s);
  const declared = readFileSync("node_modules/sconce/sconce.d.ts", "utf8");
  assert.deepEqual(Object.keys(verdict).filter((key) => !new RegExp(`^  ${key}\\??:`, "m").test(declared)), [], "keys with no type");
});

test("a verdict says how much it judged, and too little is inconclusive", async () => {
  const {final} = await render(SCENE);
  const whole = await verify(SCENE, final);
  assert.deepEqual([whole.pass, whole.judged_percent, whole.lights_not_judged], [true, 100, []]);

  /** @type {import("../../src/web/sconce.js").Rect[]} */
  const ignore = [[10, 0, 30, 20]];
  const partial = await verify(SCENE, final, {ignore});
  assert.deepEqual([partial.pass, partial.inconclusive, partial.lights_not_judged.map(({name}) => name)], [false, true, ["lamp"]]);
  assert.ok(partial.judged_percent > 10 && partial.judged_percent < 25, `${partial.judged_percent}`);
  assert.equal((await verify(SCENE, final, {ignore, minJudged: 10})).pass, true);

  const unlit = {...SCENE, ambient: "#404040", lights: []};
  assert.equal((await verify(unlit, (await render(unlit)).final)).inconclusive, true);
});

test("pixels that are not bytes are refused, wherever they are given", async () => {
  const {final} = await render(SCENE);
  const shares = Array.from(final.data, (byte) => byte / 255);
  for (const data of [Float32Array.from(shares), Float64Array.from(shares), Uint16Array.from(final.data), Int8Array.from(final.data), shares]) {
    const pixels = /** @type {never} */ ({...final, data});
    for (const call of [() => verify(SCENE, pixels), () => verify(SCENE, final, {ignore: pixels}), () => render(SCENE, {diffuse: pixels}),
      () => render(SCENE, {files: {"a.png": pixels}}), () => banding(SCENE, {capture: pixels}), () => encodePng(pixels)]) {
      await assert.rejects(call, {name: "SconceError", message: new RegExp(`expected data of bytes.* got ${data.constructor.name};`)});
    }
  }
  assert.equal((await verify(SCENE, {...final, data: runInNewContext("Uint8ClampedArray").from(final.data)})).pass, true);
});

test("bytes may be an ArrayBuffer, and may come from another realm, as in Jest", async () => {
  const {final} = await render(SCENE);
  const png = await encodePng(final);
  for (const Bytes of [Uint8Array, runInNewContext("Uint8Array")]) {
    const whole = (/** @type {Iterable<number>} */ bytes) => Bytes.from(bytes).buffer;
    const part = (/** @type {Iterable<number>} */ bytes) => Bytes.from([1, ...bytes, 2]).subarray(1, -1);
    for (const form of [whole, part]) {
      assert.equal((await verify(SCENE, form(png))).pass, true);
      assert.deepEqual(await encodePng({...final, data: form(final.data)}), png);
      assert.deepEqual((await render(SCENE, {diffuse: "a.png", files: {"a.png": form(png)}})).diffuse, final);
    }
  }
});

test("nothing that Node.js deprecates is called", () => {
  run("node --pending-deprecation --throw-deprecation $WASM render scenes/dither.json -o plain.png");
});

test("a frame is judged as an exporter returns it, as a folder and as an archive", async () => {
  run("cp -r \"$SOURCE/tests/scene/released/frames/phaser\" frame && tar -cf frame.tar frame");
  const frame = {files: Object.fromEntries(readdirSync("frame").map((name) => [name, readFileSync(join("frame", name), "base64")])), warnings: []};
  const {pass, judged_percent} = JSON.parse(run("$NATIVE verify frame --json"));
  assert.ok(pass);
  for (const given of [frame, "frame", "frame.tar"]) {
    const verdict = await verify(given);
    assert.deepEqual([verdict.pass, verdict.judged_percent], [pass, judged_percent]);
    assert.equal((await verify(given, {flipY: true})).pass, false);
    assert.equal((await verify(given, (await render(given)).diffuse)).pass, false);
  }
  await assert.rejects(verify(/** @type {never} */ (SCENE)), {name: "SconceError", message: /a scene and then its capture/});
});

test("a golden is checked and updated as the command does it", async () => {
  run("cp -r \"$SOURCE\"/tests/golden/released/* . && $NATIVE golden update repainted native");
  const frame = {files: Object.fromEntries(readdirSync("repainted").map((name) => [name, readFileSync(join("repainted", name), "base64")])), warnings: []};
  for (const given of [frame, "repainted"]) assert.ok((await checkGolden(given, "level")).pass);
  assert.equal((await checkGolden(frame, "own/cave")).frames[0].status, "no-golden");
  assert.ok((await updateGolden(frame, "own/cave")).frames[0].written);
  run("diff native/repainted/golden.json own/cave/golden.json && sed -i 's/\\[128.0, 40.0/[160.0, 40.0/' own/cave/golden.json");
  const {frames: [{reasons}], report} = await checkGolden(frame, "own/cave", {report: true});
  assert.deepEqual(reasons, ["Level/Lamp moved by (-16, 0)"]);
  assert.match(`${report}`, /Level\/Lamp moved/);
  await assert.rejects(checkGolden(/** @type {never} */ (SCENE), "level"), {name: "SconceError"});
});

test("lights gives the command's figures", async () => {
  const expected = JSON.parse(run("$NATIVE lights scenes/dither.json --json"));
  assert.deepEqual(await lights("scenes/dither.json"), {...expected, warnings: []});
});

test("banding gives the command's figures", async () => {
  const {warnings, map, ...figures} = await banding("scenes/dither.json", {lightScale: 16, maxStep: 1, map: true});
  assert.deepEqual(figures, JSON.parse(run("$NATIVE banding scenes/dither.json --light-scale 16 --max-step 1 --json --map map.png", 1)));
  assert.deepEqual([warnings, map], [[], new Uint8Array(readFileSync("map.png"))]);
});

test("bad input is a SconceError with the command's message, and the next call works", async () => {
  /** @type {[() => Promise<unknown>, RegExp][]} */
  const mistakes = [
    [() => render({size: [4, 4], lights: [{position: [0, 0], radius: -1}]}), /^scene\.json: lights\[0\]\.radius: expected/],
    [() => render("none.json"), /none\.json: .*No such file/],
    [() => render(SCENE, {lightScale: -1}), /^--light-scale: expected/],
    [() => render(SCENE, {files: {"../a.png": "x"}}), /relative name/],
    [() => verify(SCENE, {width: 40, height: 20, data: new Uint8Array(7)}), /4 bytes for each of 40x20 pixels, got 7/],
    [() => verify(SCENE, {width: 0, height: 0, data: new Uint8Array(0)}), /0x0/],
    [() => verify(SCENE, new Uint8Array(9)), /^capture\.png: /],
  ];
  for (const [call, message] of mistakes) {
    await assert.rejects(call, (error) => error instanceof SconceError && (assert.match(error.message, message), true));
  }
  assert.equal((await render(SCENE)).final.width, 40);
});

test("the types accept a right call and refuse a wrong one", () => {
  writeFileSync("typed.ts", `import {render, verify} from "sconce";
    const {final} = await render("a.json", {time: 1});
    export const cause: string | null = (await verify({}, final, {stage: "light"})).cause;
    // @ts-expect-error
    await verify({}, final, {stage: "lights"});`);
  run("\"$SOURCE/tests/node_modules/.bin/tsc\" --noEmit --strict --module nodenext --target es2022 --lib es2022 typed.ts");
});
