// Builds everything: WebAssembly, then the packages, then the `build.mjs` of each package and example that has one.

import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { buildPackage, emitTypes, foldersWith } from "./packages.mjs";
import { MODULES, buildWasm } from "./wasm.mjs";

const { values: options, positionals: only } = parseArgs({
  allowPositionals: true,
  options: { wasm: { type: "string", default: MODULES.join(",") } },
});
/** @param {string} folder */
const wanted = (folder) => only.length === 0 || only.includes(basename(folder));

await buildWasm(options.wasm === "none" ? [] : options.wasm.split(","));
emitTypes();
await Promise.all(foldersWith("packages", "package.json").filter(wanted).map(buildPackage));
for (const folder of ["packages", "examples"].flatMap((parent) => foldersWith(parent, "build.mjs")).filter(wanted)) {
  await import(pathToFileURL(join(folder, "build.mjs")).href);
}
