// Where things are, for the build and the tests.

import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The npm workspace. */
export const WEB = fileURLToPath(new URL("..", import.meta.url));
/** The repository. */
export const ROOT = join(WEB, "..");
/** Script-tag bundles and examples. */
export const DIST = join(WEB, "dist");
/** Compiled WebAssembly and other intermediate files. */
export const GENERATED = join(WEB, "generated");

/** The export condition under which a package resolves to its TypeScript source. */
export const SOURCE_CONDITION = "rachis-source";
export const ALIASES = { "rachis-wasm": GENERATED };
