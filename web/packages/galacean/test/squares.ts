// Runs in Node: skeletons of plain squares, served to the page, and the page itself.

import type { JSHandle } from "playwright-core";
import { PNG } from "pngjs";
import { afterEach, beforeAll, expect } from "vitest";
import { useBrowser } from "../../../test/browser.js";
import type * as Stage from "./stage.js";

export const [BLACK, WHITE] = [0, 255].map((value) => [value, value, value]);
export const [RED, GREEN, BLUE] = [0, 1, 2].map((channel) => BLACK.map((_, index) => (index === channel ? 255 : 0)));

/** A slot that shows a whole page, 16 units wide. Its attachment has the slot's name. */
export interface Square {
  name: string;
  x?: number;
  page?: string;
  color?: string;
  dark?: string;
  blend?: string;
}

export const ROW: Square[] = ["left", "middle", "right"].map((name, index) => ({ name, x: index * 20 - 20 }));

export function png([red, green, blue, alpha = 255]: number[]): Uint8Array {
  const image = new PNG({ width: 4, height: 4 });
  image.data.fill(Uint8Array.of(red, green, blue, alpha));
  return PNG.sync.write(image);
}

/** An atlas with one region on each page, named as the page is. */
export function atlas(pages: string[], pageLines = ""): string {
  return pages.map((page) => `${page}\nsize: 4,4\n${pageLines}${page}\nbounds: 0,0,4,4\n`).join("\n");
}

/** Its `slide` animation moves the root up by 10 units in a second. The `other` skin shows `otherPage` instead. */
export function skeleton(squares: Square[], otherPage?: string): string {
  const skin = (skinName: string, pageOf: (square: Square) => string) => {
    const region = (square: Square) => ({ path: pageOf(square), x: square.x ?? 0, width: 16, height: 16 });
    const attachments = squares.map((square) => [square.name, { [square.name]: region(square) }]);
    return { name: skinName, attachments: Object.fromEntries(attachments) };
  };
  const ownPage = ({ page = "white.png" }: Square) => page;
  return JSON.stringify({
    skeleton: { spine: "4.2.43" },
    bones: [{ name: "root" }],
    slots: squares.map(({ name, color, dark, blend }) => ({
      name,
      bone: "root",
      attachment: name,
      color,
      dark,
      blend,
    })),
    skins: [skin("default", ownPage), skin("other", (square) => otherPage ?? ownPage(square))],
    animations: {
      slide: { bones: { root: { translate: [{}, { time: 1, y: 10 }] } } },
      reorder: { drawOrder: [{ offsets: [{ slot: squares[0].name, offset: squares.length - 1 }] }] },
    },
  });
}

/** Call once, at the top of a test file. */
export function useStage() {
  const browser = useBrowser({ keepPages: true });
  let page: JSHandle<typeof Stage>;
  beforeAll(async () => {
    page = (await browser.load<typeof Stage>(new URL("stage.ts", import.meta.url))).exports;
  });
  afterEach(() => page.evaluate(({ destroyStages }) => destroyStages()));
  const serve = (files: Record<string, string | Uint8Array>) =>
    Object.entries(files).forEach(([path, contents]) => browser.server.files.set(path, contents));
  return {
    browser,
    serve,
    /** Serves `/squares.json`, its atlas, and pages of these colours. */
    serveSquares(squares = ROW, pages: Record<string, number[]> = { "white.png": WHITE }, otherPage?: string) {
      serve({ "/squares.json": skeleton(squares, otherPage), "/squares.atlas": atlas(Object.keys(pages)) });
      for (const [name, color] of Object.entries(pages)) serve({ [`/${name}`]: png(color) });
    },
    /** Runs a function in the page. It can use nothing from around it. */
    run<Result>(action: (stage: typeof Stage) => Promise<Result>): Promise<Result> {
      browser.server.requests.length = 0;
      return page.evaluate(action);
    },
  };
}

/** Each channel may be off by one step of rounding. */
export function expectColors(actual: number[][], expected: number[][]): void {
  const near = (value: number) => expect.toSatisfy((byte: number) => Math.abs(byte - value) <= 1, `about ${value}`);
  expect(actual).toEqual(expected.map((color) => color.map(near)));
}
