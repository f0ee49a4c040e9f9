import { decodeLzma } from "./lzma.js";

/** Reverses `build/pack.mjs`: base 85, whose digits run from `(` and skip `<` and `\`, of a size and an LZMA stream. */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  const words = new Uint32Array(text.length / 5);
  for (let at = text.length - 1; at >= 0; at--) {
    const code = text.charCodeAt(at);
    const word = (at / 5) | 0;
    words[word] = words[word] * 85 + code - 40 - +(code > 60) - +(code > 92);
  }
  return decodeLzma(new Uint8Array(words.buffer, 4), words[0]);
}
