import { readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { BLUE, GREEN, RED, ROW, WHITE, atlas, expectColors, png, skeleton, useStage } from "./squares.js";

const { browser, run, serve, serveSquares } = useStage();
beforeEach(() => serveSquares());
const requests = () => [...browser.server.requests].sort();
const onPage = (page: string) => skeleton([{ name: "only", page }]);

test("only .skel selects the loader by itself, and content decides the format", async () => {
  const fixtures = new URL("../../../../crates/rachis/tests/loading/fixtures/", import.meta.url);
  const [binary, parts] = ["4.2.skel", "parts.atlas"].map((name) => readFileSync(new URL(name, fixtures)));
  serve({
    "/squares.skel": skeleton(ROW),
    "/squares.bin": skeleton(ROW),
    "/binary.json": binary,
    "/binary.atlas": parts,
  });
  for (const [page] of parts.toString().matchAll(/^\S+\.png$/gm)) serve({ [`/${page}`]: png(WHITE) });
  const { isSpine, typeOfJson } = await run(async ({ createStage, Spine }) => {
    const { manager, load } = await createStage();
    // The manager writes the type that it chose into the item. That loader makes nothing of a skeleton.
    const json: { url: string; type?: string } = { url: "/absent.json" };
    manager.load(json).catch(() => {});
    const untyped = ["/squares.skel?v=1", "/squares.bin"].map((url) => manager.load(url));
    const typed = ["/squares.json", "/squares.bin?typed", "/binary.json"].map(load);
    const assets = await Promise.all([...untyped, ...typed]);
    return { isSpine: assets.map((asset) => asset instanceof Spine.SpineResource), typeOfJson: json.type };
  });
  expect(isSpine).toEqual([true, false, true, true, true]);
  expect(typeOfJson).toMatch(/^(?!Spine)/);
});

test("the atlas is the sibling without the skeleton's query, and page names are encoded relative to it", async () => {
  const page = "art/a #1?.png";
  serve({ "/in/hero.json": onPage(page), "/in/hero.atlas": atlas([page]), [`/in/${page}`]: png(GREEN) });
  const colors = await run(async ({ createStage }) => {
    const { manager, spawn, colors } = await createStage();
    manager.baseUrl = "in/";
    await spawn("hero.json?v=2#top");
    return colors([0]);
  });
  expectColors(colors, [GREEN]);
  expect(requests()).toEqual(["/in/art/a%20%231%3F.png", "/in/hero.atlas", "/in/hero.json?v=2"]);
});

test("with urls, the atlas keeps its own query, and pages follow in the atlas's order", async () => {
  serve({ "/far/look.atlas": atlas(["white.png"]), "/far/white.png": png(RED), "/blue.png": png(BLUE) });
  const { colors, cached } = await run(async ({ createStage }) => {
    const { spawn, load, colors } = await createStage();
    const urls = ["/squares.json?v=1", "/far/look.atlas?key=a"];
    const first = await spawn({ urls });
    const red = colors([0]);
    const cached = (await load({ urls })) === first.resource;
    first.resource = await load({ urls: [urls[0], "/far/look.atlas?key=b", "/blue.png?key=c"] });
    return { colors: [...red, ...colors([0])], cached };
  });
  expectColors(colors, [RED, BLUE]);
  expect(cached).toBe(true);
  const atlases = ["/far/look.atlas?key=a", "/far/look.atlas?key=b"];
  expect(requests()).toEqual([
    "/blue.png?key=c",
    ...atlases,
    "/far/white.png",
    "/squares.json?v=1",
    "/squares.json?v=1",
  ]);
});

test("an explicit atlas and textures win over the sibling and the page names", async () => {
  const pages = ["../up.png", "/absolute.png"];
  const squares = pages.map((page, index) => ({ ...ROW[index], page }));
  serve({
    "/squares.json": skeleton(squares),
    "/own.atlas": atlas(pages),
    "/red.png": png(RED),
    "/blue.png": png(BLUE),
  });
  const colors = await run(async ({ createStage }) => {
    const { manager, spawn, colors } = await createStage();
    const textures = { "../up.png": "/red.png", "/absolute.png": await manager.load("/blue.png") };
    await spawn({ url: "/squares.json", params: { atlas: "/own.atlas?key=a", textures } });
    return colors([-20, 0]);
  });
  expectColors(colors, [RED, BLUE]);
  expect(requests()).toEqual(["/blue.png", "/own.atlas?key=a", "/red.png", "/squares.json"]);
});

test("dependencies in the engine's asset table name the atlas and the textures", async () => {
  serve({ "/cdn/1": skeleton(ROW), "/cdn/2": atlas(["white.png"]), "/cdn/3": png(GREEN) });
  const colors = await run(async ({ createStage }) => {
    const { manager, spawn, colors } = await createStage();
    (manager as typeof manager & { initVirtualResources(assets: object[]): void }).initVirtualResources([
      { id: "s", virtualPath: "/hero.json", path: "/cdn/1", type: "Spine", dependentAssetMap: { atlas: "a" } },
      { id: "a", virtualPath: "/look.txt", path: "/cdn/2", type: "Text", dependentAssetMap: { "white.png": "/page" } },
      { id: "t", virtualPath: "/page", path: "/cdn/3", type: "Texture2D" },
    ]);
    await spawn("/hero.json");
    return colors([0]);
  });
  expectColors(colors, [GREEN]);
  expect(requests()).toEqual(["/cdn/1", "/cdn/2", "/cdn/3"]);
});

test("backends belong to one engine, and a version without one is an error that lists those there are", async () => {
  const { wrong, none, right } = await run(async ({ createStage, failure, Spine38Runtime, Spine42Runtime }) => {
    const old = await createStage({ spine: new Spine38Runtime() });
    const both = await createStage({ spine: [new Spine38Runtime(), new Spine42Runtime()] });
    const bare = await createStage({ spine: undefined });
    const [wrong, none] = await Promise.all([old, bare].map(({ load }) => failure(() => load("/squares.json"))));
    await both.spawn("/squares.json");
    return { wrong, none, right: both.colors([0]) };
  });
  expect(wrong).toMatch(/\/squares\.json.*4\.2.*3\.8/s);
  expect(none).toMatch(/\/squares\.json.*`spine`/s);
  expectColors(right, [WHITE]);
});

test("a failed load names the URL and the cause, requests no refused page, and leaves nothing behind", async () => {
  const huge = Buffer.from(png(WHITE));
  huge.writeUInt32BE(100_000, 16);
  const atlases = {
    pma: atlas(["refused.png"], "pma: true\n"),
    escape: atlas(["../refused.png"]),
    lost: atlas(["white.png", "lost.png"]),
    damaged: atlas(["white.png", "damaged.png"]),
    huge: atlas(["white.png", "huge.png"]),
    region: atlas(["red.png"]),
  };
  for (const [name, text] of Object.entries(atlases))
    serve({ [`/${name}.json`]: skeleton(ROW), [`/${name}.atlas`]: text });
  serve({ "/alone.json": skeleton(ROW), "/cut.json": skeleton(ROW).slice(0, 200), "/cut.atlas": atlas(["white.png"]) });
  serve({ "/red.png": png(RED), "/huge.png": huge, "/damaged.png": png(WHITE).subarray(0, 40) });
  const { errors, left } = await run(async ({ createStage, failure, Galacean }) => {
    const { manager, load, count } = await createStage();
    manager.gc();
    const before = count(Galacean.ReferResource as never);
    const errors: Record<string, string> = {};
    for (const name of ["absent", "alone", "cut", "pma", "escape", "lost", "damaged", "huge", "region"]) {
      errors[name] = await failure(() => load(`/${name}.json`));
    }
    manager.gc();
    return { errors, left: count(Galacean.ReferResource as never) - before };
  });
  expect(errors).toEqual({
    absent: expect.stringMatching(/\/absent\.json.*failed/s),
    alone: expect.stringMatching(/failed.*\/alone\.atlas/s),
    cut: expect.stringMatching(/\/cut\.json.*end/s),
    pma: expect.stringMatching(/\/pma\.atlas.*refused\.png.*premultipl.*bleed/is),
    escape: expect.stringMatching(/\/escape\.atlas.*\.\.\/refused\.png/s),
    lost: expect.stringMatching(/\/lost\.png.*failed/s),
    damaged: expect.stringMatching(/\/damaged\.png.*decode/s),
    huge: expect.stringMatching(/\/huge\.png.*100000/s),
    region: expect.stringMatching(/\/region\.json.*white\.png/s),
  });
  expect(requests()).not.toContain("/refused.png");
  expect(left).toBe(0);
});
