// Builds each package's `dist/`: ES modules and type declarations for every entry point in its `exports`.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { bundle } from "./bundle.mjs";
import { GENERATED, ROOT, SOURCE_CONDITION, WEB } from "./paths.mjs";

/**
 * The folders in `packages/` or `examples/` that hold a file.
 * @param {string} parent
 * @param {string} file
 */
export function foldersWith(parent, file) {
  const names = existsSync(join(WEB, parent)) ? readdirSync(join(WEB, parent)) : [];
  return names.map((name) => join(WEB, parent, name)).filter((folder) => existsSync(join(folder, file)));
}

/** Writes the declarations of all packages to `generated/types`. */
export function emitTypes() {
  rmSync(join(GENERATED, "types"), { recursive: true, force: true });
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "-p", join(WEB, "build/tsconfig.types.json")], { stdio: "inherit" });
}

/** @param {string} folder */
export async function buildPackage(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const sources = Object.values(manifest.exports ?? {}).flatMap((entry) => entry[SOURCE_CONDITION] ?? []);
  if (sources.length === 0) return;
  const outdir = join(folder, "dist");
  rmSync(outdir, { recursive: true, force: true });
  await bundle({
    entryPoints: sources.map((source) => join(folder, source)),
    outbase: join(folder, "src"),
    outdir,
    format: "esm",
    splitting: true,
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  });
  cpSync(join(GENERATED, "types", basename(folder), "src"), outdir, { recursive: true });
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(join(ROOT, licence), join(outdir, licence));
}
