import { expect, test } from "vitest";
import { useBrowser } from "../../../test/browser.js";
import type * as Exports from "./browser-exports.js";
import { assetText } from "./samples.js";

const browser = useBrowser();
const open = async () => (await browser.load<typeof Exports>(new URL("browser-exports.ts", import.meta.url))).exports;

test("a skeleton loads over HTTP, and its bitmap is closed with it", async () => {
  const widths = await (
    await open()
  ).evaluate(async ({ SpineRuntime, Spine42Runtime }) => {
    const resource = await (
      await SpineRuntime.create({ spine: new Spine42Runtime() })
    ).load("/assets/pip/pip.json?v=1");
    const [{ image, page }] = resource.textures;
    const loaded = image.width / page.width;
    resource.destroy();
    return [loaded, image.width];
  });
  expect(widths).toEqual([1, 0]);
  expect(browser.server.requests).toContain("/assets/pip/pip.atlas");
});

test("failures name the URL and the cause", async () => {
  browser.server.files.set("/lost/pip.atlas", assetText("pip/pip.atlas"));
  const messages = await (
    await open()
  ).evaluate(async ({ SpineRuntime, Spine42Runtime }) => {
    const runtime = await SpineRuntime.create({ spine: new Spine42Runtime() });
    const url = "/assets/pip/pip.json";
    const sources = ["/none.skel", { url, atlasUrl: "/lost/pip.atlas" }, { url, pages: { "pip.png": url } }];
    return Promise.all(sources.map((source) => runtime.load(source).catch((error: Error) => error.message)));
  });
  expect(messages).toEqual([
    "cannot load /none.skel: the server answered 404 Not Found",
    "cannot load /lost/pip.png: the server answered 404 Not Found",
    "cannot load /assets/pip/pip.json: not a PNG, JPEG or WebP image",
  ]);
});

test.each([
  ["image/png", 1, true],
  ["image/jpeg", 0.9, true],
  ["image/webp", 0.9, true],
  ["image/webp", 1, false],
] as const)("%s at quality %d decodes, unless its header is over the limit", async (...format) => {
  const results = await (
    await open()
  ).evaluate(async ({ decodeImage, MAX_IMAGE_SIDE }, [type, quality, alpha]) => {
    const decode = async (width: number) => {
      const canvas = new OffscreenCanvas(width, 3);
      canvas.getContext("2d", { alpha });
      const bytes = new Uint8Array(await (await canvas.convertToBlob({ type, quality })).arrayBuffer());
      return decodeImage(bytes).then((image) => image.width, String);
    };
    return [await decode(MAX_IMAGE_SIDE), await decode(MAX_IMAGE_SIDE + 1)];
  }, format);
  expect(results).toEqual([8192, expect.stringContaining("8193x3 pixels")]);
});

test("picked files are checked and loaded", async () => {
  const result = await (
    await open()
  ).evaluate(async ({ SpineRuntime, Spine42Runtime, Upload }) => {
    const pick = async (name: string) => new File([await (await fetch(`/assets/pip/${name}`)).blob()], name);
    const upload = await Upload.open(await Promise.all(["pip.png", "pip.atlas", "pip.json"].map(pick)));
    const resource = await (await SpineRuntime.create({ spine: new Spine42Runtime() })).load(upload.source());
    return [upload.check().findings, resource.textures[0].image instanceof ImageBitmap];
  });
  expect(result).toEqual([[], true]);
});

test.each([
  ["rachis.js", "rachis-spine-4.2.js", "SpineRuntime"],
  ["rachis-measure.js", "rachis-spine-4.2.plain.js", "GeometryRuntime"],
] as const)("script tags %s and %s measure the sample", async (api, backend, name) => {
  const page = await browser.open();
  for (const script of [api, backend]) await page.addScriptTag({ url: `/web/dist/${script}` });
  const height = await page.evaluate(async (name) => {
    const { Rachis } = globalThis as unknown as { Rachis: typeof Exports };
    const runtime = await Rachis[name].create({ spine: new Rachis.Spine42Runtime() });
    return (await runtime.loadGeometryOnly("/assets/pip/pip.json")).instantiate().getSetupBounds()?.height;
  }, name);
  expect(height).toBeCloseTo(320, -1.5);
});
