// A panic prints nothing in WebAssembly and ends in a trap. Stable Rust still links all that would word its message.

import binaryen from "binaryen";

/** The mangled names of the functions that start a panic. None of them returns. */
const PANICS =
  /4core9panicking|slice_index_fail|slice_error_fail|len_mismatch_fail|unwrap_failed|expect_failed|panic_already|rust_panic/;

/** A `core::panic::Location`: the address and length of a path, a line and a column. */
const LOCATION_BYTES = 16;

// Binaryen's declarations lack this, and `getDataSegmentInfo`.
/** @type {(reference: number, body: number) => void} */
const setBody = Reflect.get(binaryen, "Function").setBody;

/**
 * Reads a module, and makes its panics trap at once.
 * @param {Buffer} wasm
 */
export function readWithoutPanics(wasm) {
  const original = binaryen.readBinary(wasm);
  /** @type {{ offset: number, data: ArrayBuffer }} */
  const { offset, data } = Reflect.get(original, "getDataSegmentInfo")(original.getDataSegment(".rodata"));
  const start = wasm.indexOf(new Uint8Array(data));
  blankLocations(wasm.subarray(start, start + data.byteLength), offset);

  const module = binaryen.readBinary(wasm);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const reference = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.getFunctionInfo(reference).name)) setBody(reference, module.unreachable());
  }
  return module;
}

/**
 * Zeroes the source locations that panics would have named, with their paths. Binaryen cannot tell that data is unused.
 * @param {Buffer} constants
 * @param {number} address Where they lie in memory.
 */
function blankLocations(constants, address) {
  const before = Buffer.from(constants);
  for (let at = 0; at + LOCATION_BYTES <= before.length; at += 4) {
    const start = before.readUInt32LE(at) - address;
    const end = start + before.readUInt32LE(at + 4);
    if (start < 0 || !/^[ -~]+\.rs\0$/.test(before.toString("latin1", start, end + 1))) continue;
    constants.fill(0, start, end).fill(0, at, at + LOCATION_BYTES);
  }
}
