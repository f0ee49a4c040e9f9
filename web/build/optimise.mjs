// Optimises a WebAssembly module in place: node optimise.mjs FILE simd|plain
// It is a program of its own so that two modules can be optimised at once.

import binaryen from "binaryen";
import { readFileSync, writeFileSync } from "node:fs";

/** The mangled names of the functions that start a panic. None of them returns. */
const PANICS =
  /4core9panicking|slice_index_fail|slice_error_fail|len_mismatch_fail|unwrap_failed|expect_failed|panic_already|rust_panic/;

/** Binaryen's declarations lack it. @type {(reference: number, body: number) => void} */
const setBody = Reflect.get(binaryen, "Function").setBody;

const [file, flavour] = process.argv.slice(2);
const module = binaryen.readBinary(readFileSync(file));

// What Safari 15 and Chrome 85 have. Validation fails if the compiler has used anything else.
const { BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals, SIMD128 } = binaryen.Features;
const simd = flavour === "simd" ? SIMD128 : 0;
module.setFeatures(BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals | simd);

// A panic prints nothing here and ends in a trap. Trapping at once lets the code that words its message go.
for (let index = 0; index < module.getNumFunctions(); index++) {
  const reference = module.getFunctionByIndex(index);
  if (PANICS.test(binaryen.getFunctionInfo(reference).name)) setBody(reference, module.unreachable());
}

binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(simd ? 0 : 2);
module.runPasses(["strip-producers", "strip-target-features", "dae"]);
module.optimize();
if (!module.validate()) throw new Error(`${file} needs features that the oldest supported browsers lack`);
writeFileSync(file, module.emitBinary());
