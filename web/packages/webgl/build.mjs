// The renderer as a script tag, to follow `rachis.js`, and the self-contained inline script.

import { readFileSync } from "node:fs";
import { bundleScript } from "../../build/bundle.mjs";

/**
 * Takes the needless spaces out of the template literals that are marked as GLSL.
 * @type {import("esbuild").Plugin}
 */
const minifyGlsl = {
  name: "minify-glsl",
  setup(bundler) {
    const squeeze = (/** @type {string} */ glsl) => glsl.replace(/\s*([^\w\s])\s*/g, "$1");
    bundler.onLoad({ filter: /webgl.src.gl.*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/(?<=\/\* glsl \*\/ )`[^`]*`/g, squeeze),
      loader: "ts",
    }));
  },
};

const [plugins, globals] = [[minifyGlsl], { "@rachis/core": "Rachis" }];
await bundleScript({ entry: "packages/webgl/src/index.ts", name: "rachis-webgl.js", globals, plugins });
await bundleScript({ entry: "packages/webgl/inline.ts", name: "rachis-4.2.inline.js", plugins });
