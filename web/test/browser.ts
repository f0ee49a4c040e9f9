// Runs a test file's cases in Chromium, with the repository served over HTTP.

import { fileURLToPath } from "node:url";
import type { Browser, BrowserContextOptions, JSHandle, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { bundle } from "../build/bundle.mjs";
import { ROOT } from "../build/paths.mjs";
import { launchChromium, serve } from "../tools/chromium.mjs";

export interface TestBrowser {
  /** Serves the repository: `/assets/pip/pip.json`, `/web/dist/rachis.js`. */
  readonly server: Awaited<ReturnType<typeof serve>>;
  /** Opens a path on the server, or any URL. The page closes after the test, which fails if it had uncaught errors. */
  open(url?: string, options?: BrowserContextOptions): Promise<Page>;
  /** Bundles a module into a blank page: `exports.evaluate((exports, argument) => ..., argument)` then runs there. */
  load<Exports>(module: URL, options?: BrowserContextOptions): Promise<{ page: Page; exports: JSHandle<Exports> }>;
}

/** Call once, at the top of a test file. With `keepPages`, pages that are slow to start stay open for later tests. */
export function useBrowser({ keepPages = false } = {}): TestBrowser {
  let browser: Browser;
  let server: TestBrowser["server"];
  const uncaught: Error[] = [];
  const scripts = new Map<string, string>();

  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), serve(ROOT)]);
  });
  afterEach(async () => {
    if (!keepPages) await Promise.all(browser.contexts().map((context) => context.close()));
    server.requests.length = 0;
    expect(uncaught.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    server.close();
    await browser.close();
  });

  const open: TestBrowser["open"] = async (url = "/blank.html", options) => {
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => uncaught.push(error));
    await page.goto(new URL(url, server.origin).href);
    return page;
  };
  return {
    get server() {
      return server;
    },
    open,
    async load<Exports>(module: URL, options?: BrowserContextOptions) {
      if (!scripts.has(module.href)) scripts.set(module.href, await scriptOf(module));
      const page = await open(undefined, options);
      await page.addScriptTag({ content: scripts.get(module.href) });
      return { page, exports: await page.evaluateHandle<Exports>("testExports") };
    },
  };
}

async function scriptOf(module: URL): Promise<string> {
  const entryPoints = [fileURLToPath(module)];
  const { outputFiles } = await bundle({ entryPoints, format: "iife", globalName: "testExports", write: false });
  return outputFiles![0].text;
}
