/** Up to this length, a loop writes text sooner than the encoder does. */
const SHORT_TEXT = 64;
const encoder = new TextEncoder();

interface InputExports {
  memory: WebAssembly.Memory;
  input(length: number): number;
}

/** Copies a call's text, bytes and lists into a module, which frees them after that call. */
export class Inputs {
  readonly #exports: InputExports;
  #bytes = new Uint8Array();
  #numbers = new DataView(this.#bytes.buffer);

  constructor(exports: InputExports) {
    this.#exports = exports;
  }

  /** What to pass for an argument: the address of its copy, or a number, a boolean or null as it is. */
  pass(value: unknown): unknown {
    if (typeof value === "string") return this.#text(value);
    if (typeof value !== "object" || !value) return value;
    return Array.isArray(value) ? this.#list(value) : this.#copy(checkBytes(value));
  }

  /** Most text is ASCII, and needs no buffer on this side. A copy that is not passed on does no harm. */
  #text(text: string): number {
    const { length } = text;
    const address = this.#reserve(length);
    const bytes = this.#bytes;
    let at = 0;
    if (length > SHORT_TEXT) at = encoder.encodeInto(text, bytes.subarray(address, address + length)).read;
    else for (; at < length && text.charCodeAt(at) < 128; at++) bytes[address + at] = text.charCodeAt(at);
    return at === length ? address : this.#copy(encoder.encode(text));
  }

  #list(list: readonly number[]): number {
    const address = this.#reserve(4 * list.length);
    for (let at = 0; at < list.length; at++) this.#numbers.setFloat32(address + 4 * at, list[at], true);
    return address;
  }

  #copy({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.#reserve(byteLength);
    this.#bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  /** Also renews the views, if this or any call before has grown the memory. */
  #reserve(length: number): number {
    const address = this.#exports.input(length) >>> 0;
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.#exports.memory.buffer);
      this.#numbers = new DataView(this.#bytes.buffer);
    }
    return address;
  }
}

/** A bare `ArrayBuffer` or parsed JSON is an easy slip, and would otherwise pass for an empty file. */
export function checkBytes(file: object): ArrayBufferView {
  if (ArrayBuffer.isView(file)) return file;
  throw new Error(`expected a string or a Uint8Array, but got ${Object.prototype.toString.call(file)}`);
}
