// Makes the ad's one HTML file.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "../../build/bundle.mjs";
import { ROOT } from "../../build/paths.mjs";

/** What the strictest ad networks accept. */
export const MAX_BYTES = 2_000_000;

const HERE = fileURLToPath(new URL(".", import.meta.url));
const SAMPLES = ["gem", "blob", "pip"].map((name) => join(ROOT, "assets", name));

/**
 * Provides `ad:assets`: the bytes of every sample file, by name.
 * @type {import("esbuild").Plugin}
 */
const assets = {
  name: "assets",
  setup(bundler) {
    const files = SAMPLES.flatMap((folder) => readdirSync(folder).map((name) => [name, join(folder, name)]));
    const imports = files.map(([, path], index) => `import file${index} from ${JSON.stringify(path)};`);
    const entries = files.map(([name], index) => `${JSON.stringify(name)}: file${index}`);
    const contents = `${imports.join("")} export default { ${entries} };`;
    bundler.onResolve({ filter: /^ad:assets$/ }, ({ path }) => ({ path, namespace: "ad" }));
    bundler.onLoad({ filter: /./, namespace: "ad" }, () => ({ contents, resolveDir: HERE }));
  },
};

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
async function minified(entry, options) {
  const { outputFiles } = await bundle({ entryPoints: [join(HERE, entry)], minify: true, write: false, ...options });
  return outputFiles?.[0].text ?? "";
}

/** The page, with its style, font, script, WebAssembly and art inside. */
export async function bundleAd() {
  const style = await minified("src/style.css", { loader: { ".woff2": "dataurl" } });
  const loader = /** @type {const} */ ({ ".json": "binary", ".atlas": "binary", ".png": "binary" });
  const script = await minified("src/main.ts", { format: "iife", globalName: "ad", loader, plugins: [assets] });
  const template = readFileSync(join(HERE, "index.html"), "utf8");
  return template.replace("/* STYLE */", () => style).replace("/* SCRIPT */", () => script);
}
