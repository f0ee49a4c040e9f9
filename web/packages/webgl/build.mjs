// The renderer as a script tag, to follow `rachis.js`, and the self-contained inline script.

import { bundleScript } from "../../build/bundle.mjs";

const globals = { "@rachis/core": "Rachis" };
await bundleScript({ entry: "packages/webgl/src/index.ts", name: "rachis-webgl.js", globals });
await bundleScript({ entry: "packages/webgl/inline.ts", name: "rachis-4.2.inline.js" });
