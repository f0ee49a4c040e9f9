import type { Texture2D } from "@galacean/engine";
import { beforeEach, expect, test } from "vitest";
import { ROW, WHITE, atlas, expectColors, png, skeleton, useStage } from "./squares.js";

const { browser, run, serve, serveSquares } = useStage();
beforeEach(() => serveSquares());

/** One BC1 block, all of its first colour. That is a mid-tone, which would be far brighter if sampled as linear. */
const BLOCK = [0x10, 0x84, 0, 0, 0, 0, 0, 0];
const BLOCK_COLOR = [132, 130, 132];

const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
const text = (value: string) => [value.length, 0, ...Buffer.from(value)];

/** The editor's texture file, holding that block. */
function tex(isSRGB: boolean): Uint8Array {
  const bc1 = 10;
  const settings = [0, 1, 1, 0, 0, bc1, 4, 0, 4, 0, 1, Number(isSRGB), 1];
  const rest = [1, ...text("Texture2D"), ...text("page"), ...text("id"), ...settings, ...words(8), ...BLOCK];
  return Uint8Array.of(...words(rest.length + 4), ...rest);
}

/** A KTX 1 file, holding that block in a format of WebGL's. */
function ktx(format: number): Uint8Array {
  const magic = Buffer.from("\xabKTX 11\xbb\r\n\x1a\n", "latin1");
  return Uint8Array.of(...magic, ...words(0x04030201, 0, 1, 0, format, 0x1907, 4, 4, 0, 0, 1, 1, 0, 8), ...BLOCK);
}

/** The headers of a 4 x 4 sRGB KTX 2 file, which are all that the engine reads itself. */
function ktx2(): Uint8Array {
  const header = words(0, 0, 0, 0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 28, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  return Uint8Array.of(...header, ...words(28, 0, 24 << 16), 163, 1, 2, 0, ...words(0, 0, 0));
}

function servePage(page: string, contents: Uint8Array): void {
  serve({
    [`/${page}.json`]: skeleton([{ name: "only", page }]),
    [`/${page}.atlas`]: atlas([page]),
    [`/${page}`]: contents,
  });
}

test("a page is one sRGB texture in the engine's cache, whoever loads it first, and is never read back", async () => {
  const facts = await run(async ({ createStage, Galacean }) => {
    const { gl, manager, load, count } = await createStage();
    gl.readPixels = () => {
      throw new Error("pixels were read back");
    };
    const before = count(Galacean.Texture2D);
    const [first, second] = await Promise.all([load("/squares.json"), load("/squares.json?again")]);
    const [texture] = first.textures;
    const shared = second.textures[0] === texture && (await manager.load("/white.png")) === texture;
    return { shared, isSRGB: texture.isSRGBColorSpace, made: count(Galacean.Texture2D) - before };
  });
  expect(facts).toEqual({ shared: true, isSRGB: true, made: 1 });
  expect(browser.server.requests.filter((url) => url === "/white.png")).toHaveLength(1);
});

test("a texture that was loaded without sRGB sampling is refused and left untouched", async () => {
  const facts = await run(async ({ createStage, failure }) => {
    const { manager, load } = await createStage();
    const params = { isSRGBColorSpace: false };
    const texture = await manager.load<Texture2D>({ url: "/white.png", params });
    const error = await failure(() => load("/squares.json"));
    return { error, isSRGB: texture.isSRGBColorSpace, destroyed: texture.destroyed, references: texture.refCount };
  });
  const error = expect.stringMatching(/white\.png.*sRGB/s);
  expect(facts).toEqual({ error, isSRGB: false, destroyed: false, references: 0 });
});

test("a page is sampled as its atlas says", async () => {
  const settings = ["filter: Nearest,Nearest\nrepeat: x\n", "filter: MipMapLinearLinear,Linear\n"];
  const pages = [atlas(["white.png"], settings[0]), atlas(["soft.png"], settings[1])];
  serve({ "/squares.json": skeleton(ROW), "/squares.atlas": pages.join("\n"), "/soft.png": png(WHITE) });
  const sampling = await run(async ({ createStage, Galacean: { TextureFilterMode, TextureWrapMode } }) => {
    const { textures } = await (await createStage()).load("/squares.json");
    return textures.map(({ filterMode, wrapModeU, wrapModeV, mipmapCount }) =>
      [TextureFilterMode[filterMode], TextureWrapMode[wrapModeU], TextureWrapMode[wrapModeV], mipmapCount].join(),
    );
  });
  expect(sampling).toEqual(["Point,Repeat,Clamp,1", "Trilinear,Clamp,Clamp,3"]);
});

test("a collection while pages are arriving takes none of them", async () => {
  serveSquares(ROW, { "white.png": WHITE, "other.png": WHITE });
  const colors = await run(async ({ createStage }) => {
    const { manager, spawn, colors } = await createStage();
    await manager.load("/white.png");
    const send = XMLHttpRequest.prototype.send;
    let requests = 0;
    XMLHttpRequest.prototype.send = function () {
      // The third request is for the second page. The first is in the cache, and has just been asked for.
      if (++requests === 3) this.addEventListener("loadstart", () => setTimeout(() => manager.gc()));
      send.call(this);
    };
    await spawn("/squares.json").finally(() => (XMLHttpRequest.prototype.send = send));
    return colors([0]);
  });
  expectColors(colors, [WHITE]);
});

test("compressed sRGB pages draw from .tex and .ktx2 files", async () => {
  servePage("page.tex", tex(true));
  servePage("page.ktx2", ktx2());
  const { colors, formats } = await run(async ({ createStage, Galacean }) => {
    // The engine downloads its Basis transcoder. This stands in for it, and gives BC1 whatever it is asked for.
    const faces = [[{ data: Uint8Array.of(0x10, 0x84, 0, 0, 0, 0, 0, 0) }]];
    const transcoder = { init: async () => {}, transcode: async () => ({ width: 4, height: 4, faces }) };
    const _priorityFormats = { 163: [Galacean.KTX2TargetFormat.BC1_BC3] };
    Object.assign(Galacean.KTX2Loader, { _binomialLLCTranscoder: transcoder, _priorityFormats });
    const { spawn, colors } = await createStage();
    const renderers = [await spawn("/page.tex.json"), await spawn("/page.ktx2.json")];
    renderers[1].entity.transform.setPosition(20, 0, 0);
    const formats = renderers.map(({ resource }) => resource!.textures[0].format === Galacean.TextureFormat.BC1);
    return { colors: colors([0, 20]), formats };
  });
  expect(formats).toEqual([true, true]);
  expectColors(colors, [BLOCK_COLOR, BLOCK_COLOR]);
});

test("compressed pages that are not sRGB are refused, as are KTX 1 files, which the engine cannot load as sRGB", async () => {
  servePage("linear.tex", tex(false));
  servePage("linear.ktx", ktx(0x83f0));
  servePage("srgb.ktx", ktx(0x8c4c));
  const errors = await run(async ({ createStage, failure }) => {
    const { load } = await createStage();
    return Promise.all(["linear.tex", "linear.ktx", "srgb.ktx"].map((page) => failure(() => load(`/${page}.json`))));
  });
  const expected = [/linear\.tex.*sRGB/, /linear\.ktx.*sRGB/, /srgb\.ktx.*not supported in Galacean/];
  expect(errors).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});
