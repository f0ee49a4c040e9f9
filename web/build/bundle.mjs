// The esbuild settings that all bundles share.

import { build } from "esbuild";
import { join } from "node:path";
import { ALIASES, DIST, SOURCE_CONDITION, WEB } from "./paths.mjs";

/**
 * Bundles from source, for the oldest supported browsers.
 * @param {import("esbuild").BuildOptions} options
 */
export function bundle(options) {
  return build({
    absWorkingDir: WEB,
    bundle: true,
    target: ["safari15", "chrome85"],
    conditions: [SOURCE_CONDITION],
    alias: ALIASES,
    logLevel: "warning",
    ...options,
  });
}

/**
 * Makes imports of some packages read global variables, as script tags need.
 * @param {Record<string, string>} globals The variable of each package.
 * @returns {import("esbuild").Plugin}
 */
function fromGlobals(globals) {
  return {
    name: "globals",
    setup(bundler) {
      const namespace = "global";
      bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => (path in globals ? { path, namespace } : undefined));
      bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: `module.exports = ${globals[path]}` }));
    },
  };
}

/**
 * Writes a minified classic script to `dist/`, which adds the exports of `entry` to a global object.
 * @param {object} script
 * @param {string} script.entry The source file, absolute or from the workspace.
 * @param {string} script.name The name of the file to write.
 * @param {string} [script.global] The object to add to. It is made if it is missing.
 * @param {Record<string, string>} [script.globals] Packages to take from global variables instead of bundling.
 * @param {string} [script.after] Code to run at the end, in which `exports` holds the exports.
 * @param {import("esbuild").Plugin[]} [script.plugins]
 */
export function bundleScript({ entry, name, global = "Rachis", globals = {}, after = "", plugins = [] }) {
  const contents = `import * as exports from ${JSON.stringify(entry.replace(/^(?=\w[^:])/, "./"))};
    Object.assign(globalThis.${global} ??= {}, exports); ${after}`;
  return bundle({
    stdin: { contents, resolveDir: WEB },
    outfile: join(DIST, name),
    format: "iife",
    minify: true,
    plugins: [fromGlobals(globals), ...plugins],
  });
}
