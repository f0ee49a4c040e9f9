// Plays the built ad as a person would, with time under the test's control.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Frame, Page } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { useBrowser } from "../../../test/browser.js";
import { inSandbox, withoutModernFeatures } from "../../../tools/restricted.mjs";
import { bundleAd } from "../bundle.mjs";

declare global {
  const ad: typeof import("../src/main.js");
  /** Runs the frame that the page last asked for. */
  function nextFrame(): void;
}

export const html = await bundleAd();

/** Software WebGL is slow, so frames are drawn only on request. */
function holdFrames(): void {
  let pending: FrameRequestCallback | undefined;
  window.requestAnimationFrame = (callback) => ((pending = callback), 0);
  Object.assign(window, { nextFrame: () => pending?.(0) });
}

export interface Setting extends BrowserContextOptions {
  sandboxed?: boolean;
  /** Runs before the ad's script. */
  before?: () => void;
}

/** Call once, at the top of a test file. The result opens the ad from a file. Any request fails the test. */
export function useAd(): (setting?: Setting) => Promise<Player> {
  const browser = useBrowser();
  const folder = mkdtempSync(join(tmpdir(), "rachis-ad-"));
  const file = pathToFileURL(join(folder, "ad.html"));
  const requests: string[] = [];
  writeFileSync(file, html);
  afterEach(() =>
    expect(requests.splice(0).filter((url) => url !== file.href && !url.startsWith("data:"))).toEqual([]),
  );
  afterAll(() => rmSync(folder, { recursive: true }));

  return async ({ sandboxed, before, ...options } = {}) => {
    const phone = { viewport: { width: 270, height: 480 }, hasTouch: true, reducedMotion: "reduce" as const };
    const page = await browser.open("about:blank", { ...phone, ...options });
    for (const script of [holdFrames, withoutModernFeatures, before]) if (script) await page.addInitScript(script);
    page.on("request", (request) => requests.push(request.url()));
    const frame = sandboxed ? await inSandbox(page, html) : (await page.goto(file.href), page.mainFrame());
    const player = new Player(page, frame);
    await player.wait(2);
    await player.draw();
    return player;
  };
}

export class Player {
  constructor(
    readonly page: Page,
    readonly frame: Frame,
  ) {}

  /** Lets game time pass, without drawing. */
  wait(seconds: number): Promise<void> {
    return this.frame.evaluate(async (seconds) => {
      const game = await ad.started;
      for (let tenth = 0; tenth < seconds * 10; tenth++) game?.update(0.1);
    }, seconds);
  }

  draw(): Promise<void> {
    return this.frame.evaluate(() => nextFrame());
  }

  /** Draws a frame, and returns the canvas's pixels over an element. */
  pixelsIn(selector: string): Promise<{ width: number; pixels: number[][] }> {
    return this.frame.evaluate((selector) => {
      const [stage, box] = [
        document.querySelector("canvas")!,
        document.querySelector(selector)!.getBoundingClientRect(),
      ];
      const [x, y, width, height] = [box.x, box.y, box.width, box.height].map((it) =>
        Math.round((it * stage.width) / stage.clientWidth),
      );
      const copy = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")!;
      nextFrame();
      copy.drawImage(stage, -x, -y);
      const { data } = copy.getImageData(0, 0, width, height);
      return {
        width,
        pixels: Array.from({ length: width * height }, (_, at) => [...data.subarray(4 * at, 4 * at + 4)]),
      };
    }, selector);
  }

  /** Touches an element, at a share of its width and height. */
  async touch(selector: string, across = 0.5, down = 0.5): Promise<void> {
    const box = await this.frame.evaluate(
      (it) => document.querySelector(it)!.getBoundingClientRect().toJSON(),
      selector,
    );
    await this.page.touchscreen.tap(box.x + box.width * across, box.y + box.height * down);
    await this.wait(1);
  }

  /** The selector of a cell that holds a kind. */
  async cellOf(kind: number): Promise<string> {
    return `#board :nth-child(${(await this.state()).board.indexOf(kind) + 1})`;
  }

  async take(...kinds: number[]): Promise<void> {
    for (const kind of kinds) await this.touch(await this.cellOf(kind));
  }

  /** Picks files, and returns what the ad says about them. */
  async upload(files: Record<string, Buffer | string>): Promise<string> {
    await this.frame.evaluate(() => (document.getElementById("notice")!.textContent = ""));
    const picked = Object.entries(files).map(([name, content]) => {
      return { name, buffer: Buffer.from(content), mimeType: name.endsWith(".png") ? "image/png" : "text/plain" };
    });
    await this.frame.setInputFiles("#upload", picked);
    const notice = () => document.getElementById("notice")!.textContent;
    return (await (await this.frame.waitForFunction(notice, null, { polling: 100, timeout: 0 })).jsonValue())!;
  }

  /** The kinds on the board and in the tray, and how many goals are ticked. */
  state(): Promise<{ board: number[]; tray: number[]; ticked: number; screen?: string }> {
    return this.frame.evaluate(async () => {
      const round = (await ad.started)?.round;
      const [board, tray] = [round?.board, round?.tray].map((tiles = []) => tiles.map(({ kind }) => kind));
      return { board, tray, ticked: document.querySelectorAll(".done").length, screen: document.body.dataset.screen };
    });
  }
}
