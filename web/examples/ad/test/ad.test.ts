import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../build/paths.mjs";
import { type Player, html, useAd } from "./player.js";

const openAd = useAd();
const EVERY_MATCH = [0, 1, 2, 3, 4].flatMap((kind) => [kind, kind, kind]);
const [GEM, BLOB] = [0, 2];

const isWhite = (pixel: number[]) => pixel.every((channel) => channel > 235);
const isGreen = ([red, green, blue, alpha]: number[]) => alpha > 250 && green > red + 40 && green > blue + 80;
const isPink = ([red, green, , alpha]: number[]) => alpha > 250 && red > green + 80;

/** The share of the cell of a kind whose pixels pass each test. */
async function sharesOf(player: Player, kind: number, ...tests: ((pixel: number[]) => boolean)[]): Promise<number[]> {
  const { pixels } = await player.pixelsIn(await player.cellOf(kind));
  return tests.map((passes) => pixels.filter(passes).length / pixels.length);
}

test("the ad is one file of under 2 MB, with one classic script", () => {
  expect(Buffer.byteLength(html)).toBeLessThan(2_000_000);
  expect(html.match(/<script[^>]*>/g)).toEqual(["<script>"]);
});

describe("playing", () => {
  test("art of every size and version fills its cell and is outlined", async () => {
    const player = await openAd({ deviceScaleFactor: 2 });
    for (let kind = 0; kind < 5; kind++) {
      const [covered, white] = await sharesOf(player, kind, (pixel) => pixel[3] > 128, isWhite);
      expect(covered, `kind ${kind}`).toBeGreaterThan(0.35);
      expect(covered, `kind ${kind}`).toBeLessThan(0.85);
      expect(white, `kind ${kind}`).toBeGreaterThan(0.05);
    }
  });

  test.each([1, 2.625, 3])("taps find their tile at pixel ratio %s, before and after rotation", async (ratio) => {
    const player = await openAd({ deviceScaleFactor: ratio, isMobile: true });
    await player.take(BLOB, GEM);
    await player.page.setViewportSize({ width: 480, height: 270 });
    await player.wait(1);
    await player.draw();
    await player.take(3, BLOB);
    expect((await player.state()).tray).toEqual([BLOB, BLOB, GEM, 3]);
    const { pixels } = await player.pixelsIn("#tray :nth-child(2)");
    expect(pixels.filter(isGreen).length / pixels.length).toBeGreaterThan(0.15);
  });

  test("a round is won in a sandboxed iframe, and the next reuses the pooled objects", async () => {
    const player = await openAd({ sandboxed: true });
    await player.take(...EVERY_MATCH.slice(0, 3));
    expect(await player.state()).toMatchObject({ tray: [], ticked: 1, screen: "playing" });
    await player.take(...EVERY_MATCH.slice(3));
    await player.wait(1);
    expect(await player.frame.innerText("#end")).toContain("You found them all!");

    // 5 goals, 16 cells and 3 in the tray: all that were ever needed at once. One is now the hero.
    const spare = () => player.frame.evaluate(() => ad.pool.spare);
    expect(await spare()).toBe(24 - 1);
    await player.touch("#again");
    expect(await player.state()).toMatchObject({ tray: [], ticked: 0, screen: "playing" });
    expect(await spare()).toBe(24 - 21);
    expect((await sharesOf(player, BLOB, isGreen))[0]).toBeGreaterThan(0.2);
  });

  test("a full tray ends the round", async () => {
    const player = await openAd();
    await player.take(0, 1, 2, 3, 4, 0, 1);
    await player.wait(1);
    expect(await player.frame.innerText("#end")).toContain("So close!");
  });

  test("without WebGL2 it shows the end card, whose button opens the store", async () => {
    const player = await openAd({
      before: () => {
        HTMLCanvasElement.prototype.getContext = () => null;
        Object.assign(window, { mraid: { open: (url: string) => (document.title = url) } });
      },
    });
    expect([await player.frame.isVisible("#end"), await player.frame.isVisible("#again")]).toEqual([true, false]);
    await player.touch("#end .install");
    expect(await player.frame.title()).toMatch(/^https:/);
  });
});

describe("uploading", () => {
  const blob = (extension: string) => readFileSync(join(ROOT, "assets/blob", `blob.${extension}`));

  function png(width: number, height: number, texel: (x: number, y: number) => number[]): Buffer {
    const image = new PNG({ width, height });
    for (let at = 0; at < width * height; at++) image.data.set(texel(at % width, Math.floor(at / width)), 4 * at);
    return PNG.sync.write(image);
  }

  test("a premultiplied export is straightened, said to be, and played", async () => {
    const page = PNG.sync.read(blob("png"));
    page.data.set(page.data.map((value, at) => (at % 4 === 3 ? value : Math.round((value * page.data[at | 3]) / 255))));
    const player = await openAd({ sandboxed: true });
    expect((await sharesOf(player, GEM, isPink))[0]).toBeGreaterThan(0.1);
    const message = await player.upload({
      "mine.json": blob("json"),
      "mine.atlas": `${blob("atlas")}`.replace(/^filter:.*/m, "$&\npma: true"),
      "blob.png": PNG.sync.write(page),
    });
    expect(message).toMatch(/mine\.json.*blob\.png had premultiplied alpha, so it was straightened/);
    await player.wait(1);
    const [pink, green] = await sharesOf(player, GEM, isPink, isGreen);
    expect(pink).toBeLessThan(0.03);
    expect(green).toBeGreaterThan(0.2);
    await player.take(GEM);
    expect((await player.state()).tray).toEqual([GEM]);
  });

  test("an image is trimmed, centred and outlined with no fringe, and only its art can be tapped", async () => {
    const player = await openAd({ sandboxed: true, viewport: { width: 540, height: 960 } });
    const bar = png(200, 200, (x, y) => (x >= 150 && x < 190 && y >= 10 && y < 130 ? [255, 0, 0, 255] : [0, 0, 0, 0]));
    expect(await player.upload({ "bar.png": bar })).toContain("trimmed to 40 by 120 pixels");
    await player.wait(1);
    const cell = await player.cellOf(GEM);
    const { width, pixels } = await player.pixelsIn(cell);
    const row = pixels.slice(width * (width >> 1)).slice(0, width);
    const drawn = row.flatMap((pixel, x) => (pixel[3] > 128 ? [x] : []));
    expect(drawn.length / width).toBeCloseTo(0.96 * (46.4 / 126.4), 1);
    expect(Math.abs(drawn[0] + drawn[drawn.length - 1] + 1 - width)).toBeLessThanOrEqual(2);
    expect([row[drawn[1]], row[width >> 1]]).toEqual([
      [255, 255, 255, 255],
      [255, 0, 0, 255],
    ]);
    expect(Math.min(...drawn.map((x) => row[x][0]))).toBeGreaterThan(250);

    await player.touch(cell, 0.2, 0.5);
    expect((await player.state()).tray).toEqual([]);
    await player.touch(cell, 0.5, 0.1);
    expect((await player.state()).tray).toEqual([GEM]);
  });

  test("bad files are explained as text, and the game goes on", async () => {
    const player = await openAd();
    const name = "<b>bold<b>.png";
    expect(await player.upload({ [name]: "no pixels here" })).toContain(`${name}: not a PNG`);
    expect(await player.frame.locator("b").count()).toBe(0);
    expect(await player.upload({ "clear.png": png(8, 8, () => [0, 0, 0, 0]) })).toContain("fully transparent");
    expect(await player.upload({ "blob.json": blob("json"), "blob.atlas": blob("atlas") })).toContain("blob.png");
    const cut = { "blob.json": blob("json").subarray(0, 900), "blob.atlas": blob("atlas"), "blob.png": blob("png") };
    expect(await player.upload(cut)).toMatch(/did not work: blob\.json/);
    const shy = JSON.stringify({
      skeleton: { spine: "4.2.00" },
      bones: [{ name: "root" }],
      slots: [{ name: "blob", bone: "root" }],
      skins: [{ name: "default", attachments: { blob: { blob: { width: 10, height: 10 } } } }],
      animations: { idle: {}, appear: { slots: { blob: { attachment: [{ name: "blob" }] } } } },
    });
    expect(await player.upload({ ...cut, "blob.json": shy })).toContain("blob.json shows nothing at rest");
    await player.take(GEM);
    expect((await player.state()).tray).toEqual([GEM]);
  });
});
