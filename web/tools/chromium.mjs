// Headless Chromium and a local file server, for tests and checks.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** @type {Record<string, string>} */
const CONTENT_TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".png": "image/png" };

/**
 * Starts the browser that `$CHROMIUM` names, or else the Chromium or Chrome on the path.
 * @param {string[]} [args] More command-line arguments.
 */
export function launchChromium(args = []) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  const executablePath = process.env.CHROMIUM ?? found;
  if (!executablePath) throw new Error("Chromium is not on the path: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: [...SOFTWARE_WEBGL, "--disable-quic", ...args] });
}

/**
 * Serves a folder on a free loopback port. `/blank.html` is an empty page.
 * @param {string} folder
 */
export async function serve(folder) {
  /** Every path asked for, with its query. @type {string[]} */
  const requests = [];
  /** Contents by path, served ahead of the folder's. @type {Map<string, string | Uint8Array>} */
  const files = new Map([["/blank.html", '<!doctype html><link rel="icon" href="data:,"><body style="margin:0">']]);
  const server = createServer(async ({ url = "/" }, response) => {
    requests.push(url);
    try {
      const path = join("/", decodeURIComponent(url.split("?")[0])).replaceAll("\\", "/");
      const body = files.get(path) ?? (await readFile(join(folder, path)));
      response.writeHead(200, { "content-type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${port}`, requests, files, close };
}
