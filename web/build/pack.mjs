// Turns bytes into text for a script. `packages/core/src/wasm/unpack.ts` reverses it.

import lzma from "lzma-native";
import { buffer } from "node:stream/consumers";

/**
 * The most thorough search, with the `lc`, `lp` and `pb` that the decoder assumes. A `preset` would override those.
 * @type {object}
 */
const LZMA = { mode: 2, mf: 0x14, dictSize: 1 << 22, niceLen: 273, depth: 512, lc: 3, lp: 0, pb: 0 };
const LZMA_HEADER_BYTES = 13;

/** 85 characters that are safe in a string literal and in an inline script: from `(` to `~`, without `<` and `\`. */
const DIGITS = Array.from({ length: 87 }, (_, index) => String.fromCharCode(40 + index)).filter(
  (digit) => !"<\\".includes(digit),
);

/**
 * Writes the size and the compressed bytes, each four as five digits, lowest first. That is 6% shorter than Base64.
 * @param {Uint8Array} bytes
 */
export async function pack(bytes) {
  const compressed = await buffer(lzma.createStream("aloneEncoder", LZMA).end(bytes));
  const size = Buffer.from(Uint32Array.of(bytes.length).buffer);
  const padded = Buffer.concat([size, compressed.subarray(LZMA_HEADER_BYTES), Buffer.alloc(3)]);
  let text = "";
  for (let offset = 0; offset + 4 <= padded.length; offset += 4) {
    const word = padded.readUInt32LE(offset);
    for (let place = 0; place < 5; place++) text += DIGITS[Math.floor(word / 85 ** place) % 85];
  }
  return text;
}
