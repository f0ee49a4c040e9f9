import { expect, test } from "vitest";
import { useBrowser } from "../../../test/browser.js";

declare const Rachis: typeof import("../inline.js");

const browser = useBrowser();

test("the script tags of the API, a backend and the renderer draw the sample on a transparent canvas", async () => {
  const scripts = ["rachis", "rachis-spine-4.2", "rachis-webgl"].map(
    (name) => `<script src="/web/dist/${name}.js"></script>`,
  );
  browser.server.files.set("/tags.html", `<canvas id="stage" width="64" height="64"></canvas>${scripts.join("")}`);
  const page = await browser.open("/tags.html");
  const [corner, middle] = await page.evaluate(async () => {
    const renderer = await Rachis.WebGLRenderer.create({ canvas: "stage", spine: new Rachis.Spine42Runtime() });
    const pip = (await renderer.runtime.load("/assets/pip/pip.json")).instantiate();
    renderer.render([{ art: pip, x: 32, scale: 0.2 }]);
    const copy = document.createElement("canvas").getContext("2d")!;
    copy.drawImage(renderer.gl.canvas, 0, 0);
    return [0, 32].map((at) => copy.getImageData(at, at, 1, 1).data[3]);
  });
  expect([corner, middle]).toEqual([0, 255]);
});
