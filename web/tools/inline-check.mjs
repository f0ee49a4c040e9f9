// Checks that the inline script is small enough, and that it draws the sample when it is a page's only script.
//
//     node web/tools/inline-check.mjs

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST, ROOT } from "../build/paths.mjs";
import { launchChromium } from "./chromium.mjs";
import { inSandbox, withoutModernFeatures } from "./restricted.mjs";

/** The size of the official 4.2 `spine-webgl`, minified. */
const MAX_BYTES = 222_000;
const SCRIPT = join(DIST, "rachis-4.2.inline.js");
/** The teal of the sample's head and body. */
const FEATHERS = [79, 209, 193];

/**
 * Runs in the page. Draws two frames of the walk, and counts pixels.
 * @param {{ skeleton: string, atlas: string, page: number[], color: number[] }} sample
 */
async function drawSample({ skeleton, atlas, page, color }) {
  /** @type {typeof import("../packages/webgl/inline.js")} */
  const { WebGLRenderer, Spine42Runtime, SpinePool } = Reflect.get(globalThis, "Rachis");
  const side = 128;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const renderer = await WebGLRenderer.create({ canvas, spine: new Spine42Runtime() });
  const resource = await renderer.runtime.load({ skeleton, atlas, pages: () => Uint8Array.from(page) });
  const pip = new SpinePool().spawn(resource, side);
  pip.renderer.state.setAnimation(0, "walk", true);
  const [first, second] = [0, 0.2].map((seconds) => {
    pip.renderer.update(seconds);
    renderer.render([{ art: pip, x: side / 2, y: side / 2 }]);
    const [gl, bytes] = [renderer.gl, new Uint8Array(side * side * 4)];
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return Array.from({ length: side * side }, (_, index) => bytes.subarray(4 * index, 4 * index + 4));
  });
  const share = (/** @type {(pixel: Uint8Array, index: number) => boolean} */ test) =>
    first.filter(test).length / first.length;
  return {
    covered: share((pixel) => pixel[3] > 0),
    feathers: share((pixel) => color.every((channel, index) => Math.abs(pixel[index] - channel) < 8)),
    moved: share((pixel, index) => String(pixel) !== String(second[index])),
  };
}

const script = readFileSync(SCRIPT);
const read = (/** @type {string} */ name) => readFileSync(join(ROOT, "assets/pip", name));
const sample = {
  skeleton: `${read("pip.json")}`,
  atlas: `${read("pip.atlas")}`,
  page: [...read("pip.png")],
  color: FEATHERS,
};

const browser = await launchChromium();
try {
  for (const place of ["file://", "a sandboxed iframe"]) {
    const page = await browser.newPage();
    await page.addInitScript(withoutModernFeatures);
    /** @type {string[]} */
    const requests = [];
    await page.goto(pathToFileURL(join(ROOT, "LICENSE-MIT")).href);
    page.on("request", (request) => requests.push(request.url()));
    const html = `<script>${script}</script>`;
    const frame = place === "file://" ? (await page.setContent(html), page) : await inSandbox(page, html);
    const { covered, feathers, moved } = await frame.evaluate(drawSample, sample);
    assert.deepEqual(requests, [], `it made requests in ${place}`);
    assert.ok(covered > 0.25 && covered < 0.7, `the sample covers ${covered} of the canvas in ${place}`);
    assert.ok(feathers > 0.04, `only ${feathers} of the canvas has the sample's colour in ${place}`);
    assert.ok(moved > 0.1, `only ${moved} of the canvas changed as the sample walked in ${place}`);
    console.log(`draws the sample in ${place}`);
  }
} finally {
  await browser.close();
}
console.log(`${script.length} bytes, of at most ${MAX_BYTES}`);
assert.ok(script.length <= MAX_BYTES, "the inline script is too large");
