// The script-tag bundle: the adapter with the API inside it, as `Galacean.Spine`.

import { bundleScript } from "../../build/bundle.mjs";

await bundleScript({
  entry: "packages/galacean/src/index.ts",
  name: "rachis-galacean.js",
  global: "Galacean.Spine",
  globals: { "@galacean/engine": "globalThis.Galacean" },
});
