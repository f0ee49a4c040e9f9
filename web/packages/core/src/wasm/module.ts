import type { SpineBackend } from "../backend.js";
import type { Material } from "../material.js";
import type { SpineTexture } from "../texture.js";
import type { Calls, FrameCalls } from "./calls.js";
import { Handles } from "./handles.js";
import { Reply } from "./reply.js";
import { unpack } from "./unpack.js";

type Exports = FrameCalls &
  Record<keyof Calls | "input", (...args: unknown[]) => number> & { memory: WebAssembly.Memory };

/** A module whose one function returns a vector: only an engine with SIMD accepts it. */
const SIMD_PROBE = "\0asm\x01\0\0\0\x01\x05\x01`\0\x01{\x03\x02\x01\0\n\b\x01\x06\0A\0\xfd\x0f\v";

/** Up to this length, a loop writes text sooner than the encoder does. */
const SHORT_TEXT = 64;
const encoder = new TextEncoder();

/** One running WebAssembly module. It imports nothing, so no script ever runs in the middle of a call. */
export class Module {
  readonly frame: FrameCalls;
  readonly textures = new Handles<SpineTexture>(
    ({ page }) => this.call("texture_new", page.width, page.height).index(),
    (handle) => this.call("texture_drop", handle),
  );
  readonly materials = new Handles<Material>(
    () => this.call("material_new").index(),
    (handle) => this.call("material_drop", handle),
  );
  readonly #exports: Exports;
  readonly #reply: Reply;
  #bytes = new Uint8Array();
  #numbers = new DataView(this.#bytes.buffer);

  private constructor(exports: Exports) {
    // Properties of the original are slow to look up.
    this.frame = this.#exports = { ...exports };
    this.#reply = new Reply(exports.memory);
  }

  static async start(backend: Pick<SpineBackend, "code">): Promise<Module> {
    const simd = WebAssembly.validate(Uint8Array.from(SIMD_PROBE, (byte) => byte.charCodeAt(0)));
    const { instance } = await WebAssembly.instantiate(unpack(await backend.code(simd)));
    return new Module(instance.exports as unknown as Exports);
  }

  /** Text, bytes and lists are copied in first, and passed by their address; null is passed as 0. */
  call<Name extends keyof Calls>(name: Name, ...args: Calls[Name]): Reply;
  call(name: keyof Calls, ...args: unknown[]): Reply {
    const call = this.#exports[name];
    return this.reply(
      call(
        this.#pass(args[0]),
        this.#pass(args[1]),
        this.#pass(args[2]),
        this.#pass(args[3]),
        this.#pass(args[4]),
        this.#pass(args[5]),
        this.#pass(args[6]),
      ),
    );
  }

  /** Opens a reply, which lasts until the next call, or throws the error that it holds. */
  reply(address: number): Reply {
    return this.#reply.open(address);
  }

  /** The memory. Growing it detaches the buffer. */
  get buffer(): ArrayBuffer {
    return this.#reply.buffer;
  }

  #pass(value: unknown): unknown {
    if (typeof value === "string") return this.#passText(value);
    return typeof value === "object" && value ? this.#passList(value as number[] | ArrayBufferView) : value;
  }

  /** Most text is ASCII, and needs no buffer on this side. An input that is not passed on does no harm. */
  #passText(text: string): number {
    const { length } = text;
    const address = this.#input(length);
    const bytes = this.#bytes;
    let at = 0;
    if (length > SHORT_TEXT) at = encoder.encodeInto(text, bytes.subarray(address, address + length)).read;
    else for (; at < length && text.charCodeAt(at) < 128; at++) bytes[address + at] = text.charCodeAt(at);
    return at === length ? address : this.#passList(encoder.encode(text));
  }

  #passList(list: readonly number[] | ArrayBufferView): number {
    if (ArrayBuffer.isView(list)) {
      const address = this.#input(list.byteLength);
      this.#bytes.set(new Uint8Array(list.buffer, list.byteOffset, list.byteLength), address);
      return address;
    }
    const address = this.#input(4 * list.length);
    for (let at = 0; at < list.length; at++) this.#numbers.setFloat32(address + 4 * at, list[at], true);
    return address;
  }

  /** Makes room for an input, and renews the views if that, or any call before, has grown the memory. */
  #input(length: number): number {
    const address = this.#exports.input(length) >>> 0;
    if (this.#bytes.length === 0)
      [this.#bytes, this.#numbers] = [new Uint8Array(this.buffer), new DataView(this.buffer)];
    return address;
  }
}
