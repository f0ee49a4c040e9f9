// One ES module to put among a Creator project's assets: this package, and a backend for every version.

import { join } from "node:path";
import { bundle } from "../../build/bundle.mjs";
import { DIST, WEB } from "../../build/paths.mjs";

await bundle({
  stdin: { contents: `export * from "@rachis/cocos"; export * from "@rachis/spine-all/plain";`, resolveDir: WEB },
  outfile: join(DIST, "rachis-cocos.mjs"),
  format: "esm",
  external: ["cc"],
});
