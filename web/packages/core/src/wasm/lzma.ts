// A decoder for LZMA with lc=3, lp=0 and pb=0. On WebAssembly, that is a fifth smaller than deflate, and this is
// smaller than an inflater. Its input comes from our own build, so it checks nothing.

/** Where each table starts among the probabilities. The first four have one entry per state, the third thrice. */
const IS_MATCH = 0;
const IS_REPEAT = 12;
const IS_OLDER = 24;
const IS_LONG_REPEAT = 60;
const DISTANCE_SLOT = 72;
const DISTANCE_BITS = DISTANCE_SLOT + 4 * 64;
const DISTANCE_ALIGN = DISTANCE_BITS + 128;
const MATCH_LENGTH = DISTANCE_ALIGN + 16;
const REPEAT_LENGTH = MATCH_LENGTH + 274;
const LITERAL = REPEAT_LENGTH + 274;
/** The states from this one on follow a match. */
const AFTER_MATCH = 7;

/**
 * Turns the stream into bits, given how likely each is. It runs once, at start-up, so nearly all of the work lies in
 * one small loop, which the engine compiles early. Masks stand in for branches that could not be predicted.
 */
class RangeDecoder {
  /** That the bit is 0, in 2048ths. */
  readonly #probabilities = new Uint16Array(LITERAL + 8 * 0x300).fill(1024);
  readonly #input: Uint8Array;
  /** The range and the code, which are unsigned. As fields they would be boxed. */
  readonly #state = Int32Array.of(-1, 0);
  #next = 0;

  constructor(input: Uint8Array) {
    this.#input = input;
    while (this.#next < 5) this.#state[1] = (this.#state[1] << 8) | input[this.#next++];
  }

  bit(at: number): number {
    return this.tree(at - 1, 1);
  }

  /** A number whose bits come highest first, each predicted from those before, and from `like` until they differ. */
  tree(table: number, bits: number, like = -1): number {
    const probabilities = this.#probabilities;
    let range = this.#state[0];
    let code = this.#state[1];
    let node = 1;
    let alike = ~like >> 31;
    for (let shift = bits - 1; shift >= 0; shift--) {
      const expected = (like >> shift) & 1;
      const at = table + node + (((1 + expected) << 8) & alike);
      const bound = Math.imul(range >>> 11, probabilities[at]);
      const bit = +(code >>> 0 >= bound >>> 0);
      const zero = bit - 1;
      range = (bound & zero) | ((range - bound) & ~zero);
      code = (code - (bound & ~zero)) | 0;
      probabilities[at] -= (probabilities[at] - (zero & 2017)) >> 5;
      node = (node << 1) | bit;
      alike &= (bit ^ expected) - 1;
      if (range >>> 24 === 0) {
        range <<= 8;
        code = (code << 8) | this.#input[this.#next++];
      }
    }
    this.#state[0] = range;
    this.#state[1] = code;
    return node - (1 << bits);
  }

  /** The same, lowest first. */
  reversedTree(at: number, bits: number): number {
    let forward = this.tree(at, bits);
    let reversed = 0;
    for (; bits > 0; bits--, forward >>= 1) reversed = (reversed << 1) | (forward & 1);
    return reversed;
  }

  /** A bit that is as likely 0 as 1. */
  evenBit(): number {
    const state = this.#state;
    const bit = +(state[1] >>> 0 >= (state[0] >>>= 1));
    state[1] -= bit * state[0];
    if (state[0] >>> 24 === 0) {
      state[0] <<= 8;
      state[1] = (state[1] << 8) | this.#input[this.#next++];
    }
    return bit;
  }
}

function readLength(decoder: RangeDecoder, table: number): number {
  if (!decoder.bit(table)) return 2 + decoder.tree(table + 2, 3);
  return decoder.bit(table + 1) ? 18 + decoder.tree(table + 18, 8) : 10 + decoder.tree(table + 10, 3);
}

/** One less than how far back a match starts. */
function readDistance(decoder: RangeDecoder, length: number): number {
  const slot = decoder.tree(DISTANCE_SLOT + Math.min(length - 2, 3) * 64, 6);
  if (slot < 4) return slot;
  const bits = (slot >> 1) - 1;
  let distance = (2 | (slot & 1)) << bits;
  if (slot < 14) return distance + decoder.reversedTree(DISTANCE_BITS + distance - slot, bits);
  for (let bit = bits - 1; bit >= 4; bit--) distance |= decoder.evenBit() << bit;
  return distance + decoder.reversedTree(DISTANCE_ALIGN, 4);
}

/** Decodes the first `size` bytes of a stream without a header. */
export function decodeLzma(input: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const [decoder, output] = [new RangeDecoder(input), new Uint8Array(size)];
  /** Those of the last four matches, latest first. */
  const distances = [0, 0, 0, 0];
  for (let at = 0, state = 0; at < size;) {
    const afterMatch = state >= AFTER_MATCH;
    if (!decoder.bit(IS_MATCH + state)) {
      const table = LITERAL + (at && output[at - 1] >> 5) * 0x300;
      // After a match, the byte that would have continued it predicts this one.
      output[at] = decoder.tree(table, 8, afterMatch ? output[at - distances[0] - 1] : -1);
      at++;
      state = Math.max(state - (state < 10 ? 3 : 6), 0);
      continue;
    }
    let length = 1;
    let age = 0;
    let distance;
    if (decoder.bit(IS_REPEAT + state)) {
      while (age < 3 && decoder.bit(IS_OLDER + age * 12 + state)) age++;
      if (age > 0 || decoder.bit(IS_LONG_REPEAT + state)) length = readLength(decoder, REPEAT_LENGTH);
      distance = distances[age];
      state = afterMatch ? 11 : length > 1 ? 8 : 9;
    } else {
      length = readLength(decoder, MATCH_LENGTH);
      distance = readDistance(decoder, length);
      age = 3;
      state = afterMatch ? 10 : 7;
    }
    for (; age > 0; age--) distances[age] = distances[age - 1];
    distances[0] = distance;
    for (; length > 0; length--, at++) output[at] = output[at - distance - 1];
  }
  return output;
}
