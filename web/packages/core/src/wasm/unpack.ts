import { inflateSync } from "fflate";

/** Reverses `build/pack.mjs`: base 85, whose digits run from `(` and skip `<` and `\`, then deflate. */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  const words = new Uint32Array(text.length / 5);
  for (let at = text.length - 1; at >= 0; at--) {
    const [code, word] = [text.charCodeAt(at), (at / 5) | 0];
    words[word] = words[word] * 85 + code - 40 - +(code > 60) - +(code > 92);
  }
  return inflateSync(new Uint8Array(words.buffer)) as Uint8Array<ArrayBuffer>;
}
