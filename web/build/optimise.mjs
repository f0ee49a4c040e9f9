// Optimises a WebAssembly module in place: node optimise.mjs FILE simd|plain
// It is a program of its own so that two modules can be optimised at once.

import binaryen from "binaryen";
import { readFileSync, writeFileSync } from "node:fs";
import { readWithoutPanics } from "./panics.mjs";

const [file, flavour] = process.argv.slice(2);
const module = readWithoutPanics(readFileSync(file));

// What Safari 15 and Chrome 85 have. Validation fails if the compiler has used anything else.
const { BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals, SIMD128 } = binaryen.Features;
const simd = flavour === "simd" ? SIMD128 : 0;
module.setFeatures(BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals | simd);

binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(simd ? 0 : 2);
// The first kilobyte is the far end of the stack. Taking it as unused lets constants be folded into loads and stores.
binaryen.setLowMemoryUnused(true);
// Engines compile a function when it is first called, so one that has swallowed all that it calls starts late.
binaryen.setOneCallerInlineMaxSize(40);
module.runPasses(["strip-producers", "strip-target-features", "dae"]);
module.optimize();
// Similar functions compress better side by side.
module.runPasses(["reorder-functions-by-name"]);
if (!module.validate()) throw new Error(`${file} needs features that the oldest supported browsers lack`);
writeFileSync(file, module.emitBinary());
