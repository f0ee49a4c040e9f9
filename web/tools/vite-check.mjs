// Packs the built packages, installs the tarballs into a new Vite project outside the workspace, and checks that the
// project type-checks, builds and plays the sample: node web/tools/vite-check.mjs [SCREENSHOT.png]

import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { ROOT, WEB } from "../build/paths.mjs";
import { launchChromium, serve } from "./chromium.mjs";

const PACKAGES = ["core", "spine-4.2", "webgl"];
const TYPE_CHECK = "--noEmit --strict --target es2022 --module preserve main.ts entries.ts".split(" ");
const project = mkdtempSync(join(tmpdir(), "rachis-vite-"));

/** @param {string[]} args */
const npm = (...args) =>
  execFileSync("npm", args, { cwd: project, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });

function createProject() {
  const { devDependencies } = JSON.parse(readFileSync(join(WEB, "package.json"), "utf8"));
  const { vite, typescript } = devDependencies;
  cpSync(join(WEB, "examples/vite"), project, { recursive: true });
  cpSync(join(ROOT, "assets/pip"), join(project, "public/pip"), { recursive: true });
  writeFileSync(
    join(project, "package.json"),
    JSON.stringify({ type: "module", devDependencies: { vite, typescript } }),
  );
  // So that the declarations of the entry points that the example does not use are checked too.
  const entries = ["core/measure", "core/upload", "spine-4.2/plain"];
  writeFileSync(join(project, "entries.ts"), entries.map((entry) => `export * from "@rachis/${entry}";\n`).join(""));
  npm("pack", "--silent", ...PACKAGES.map((name) => join(WEB, "packages", name)));
  const tarballs = readdirSync(project).filter((name) => name.endsWith(".tgz"));
  npm("install", "--prefer-offline", ...tarballs.map((name) => `./${name}`));
}

/** @param {Buffer} screenshot */
const colouredPixels = (screenshot) => {
  const { data } = PNG.sync.read(screenshot);
  return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 40).length;
};

async function checkThatItPlays() {
  const [browser, server] = await Promise.all([launchChromium(), serve(join(project, "dist"))]);
  try {
    const page = await browser.newPage();
    page.on("pageerror", console.error);
    await page.goto(`${server.origin}/index.html`, { waitUntil: "networkidle" });
    const pictures = new Set();
    for (let shot = 0; shot < 50 && pictures.size < 2; shot++) {
      const picture = await page.locator("canvas").screenshot({ path: process.argv[2] });
      if (colouredPixels(picture) > 10_000) pictures.add(picture.toString("base64"));
    }
    assert.equal(pictures.size, 2, "the sample is not drawn, or does not move");
    assert(!server.requests.some((path) => path.includes("plain")), "a browser with SIMD fetched the plain build");
  } finally {
    server.close();
    await browser.close();
  }
}

try {
  createProject();
  npm("exec", "--", "tsc", ...TYPE_CHECK);
  npm("exec", "--", "vite", "build");
  await checkThatItPlays();
  console.log("the tarballs install into a new Vite project, which plays the sample");
} finally {
  rmSync(project, { recursive: true, force: true });
}
