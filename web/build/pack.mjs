// Turns bytes into text for a script. `packages/core/src/wasm/unpack.ts` reverses it.

import { deflateRawSync } from "node:zlib";

/** 85 characters that are safe in a string literal and in an inline script: from `(` to `~`, without `<` and `\`. */
const DIGITS = Array.from({ length: 87 }, (_, index) => String.fromCharCode(40 + index)).filter(
  (digit) => !"<\\".includes(digit),
);

/**
 * Deflates, then writes each four bytes as five digits, lowest first. That is 6% shorter than Base64.
 * @param {Uint8Array} bytes
 */
export async function pack(bytes) {
  const deflated = Buffer.concat([deflateRawSync(bytes, { level: 9 }), Buffer.alloc(3)]);
  let text = "";
  for (let offset = 0; offset + 4 <= deflated.length; offset += 4) {
    const word = deflated.readUInt32LE(offset);
    for (let place = 0; place < 5; place++) text += DIGITS[Math.floor(word / 85 ** place) % 85];
  }
  return text;
}
