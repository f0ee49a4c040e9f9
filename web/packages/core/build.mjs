// The script-tag bundles of the API and of every backend. Each adds to the global `Rachis`, in any order.

import { basename, join } from "node:path";
import { bundleScript } from "../../build/bundle.mjs";
import { foldersWith } from "../../build/packages.mjs";

await bundleScript({ entry: "packages/core/src/index.ts", name: "rachis.js" });
await bundleScript({ entry: "packages/core/src/measure.ts", name: "rachis-measure.js" });
await bundleScript({ entry: "packages/core/src/upload.ts", name: "rachis-upload.js" });

for (const folder of foldersWith("packages", "src/plain.ts")) {
  const version = basename(folder).replace("spine-", "");
  const after = `if (globalThis.Galacean) Galacean.SpineCore${version.replace(".", "").replace("all", "All")} = exports;`;
  await bundleScript({ entry: join(folder, "src/index.ts"), name: `rachis-spine-${version}.js`, after });
  await bundleScript({ entry: join(folder, "src/plain.ts"), name: `rachis-spine-${version}.plain.js`, after });
}
