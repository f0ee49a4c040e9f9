// Writes the ad to `dist/ad.html`.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../../build/paths.mjs";
import { MAX_BYTES, bundleAd } from "./bundle.mjs";

const html = Buffer.from(await bundleAd());
if (html.length >= MAX_BYTES) throw new Error(`the ad is ${html.length} bytes, but must be under ${MAX_BYTES}`);
mkdirSync(DIST, { recursive: true });
writeFileSync(join(DIST, "ad.html"), html);
console.log(`ad.html: ${html.length} bytes`);
