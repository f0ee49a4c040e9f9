import type { SpineBackend } from "../backend.js";
import type { Material } from "../material.js";
import type { SpineTexture } from "../texture.js";
import type { Calls, FrameCalls } from "./calls.js";
import { Handles } from "./handles.js";
import { Inputs } from "./inputs.js";
import { Reply } from "./reply.js";
import { unpack } from "./unpack.js";

type Exports = FrameCalls &
  Record<keyof Calls | "input", (...args: unknown[]) => number> & { memory: WebAssembly.Memory };

/** A module whose one function returns a vector: only an engine with SIMD accepts it. */
const SIMD_PROBE = "\0asm\x01\0\0\0\x01\x05\x01`\0\x01{\x03\x02\x01\0\n\b\x01\x06\0A\0\xfd\x0f\v";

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
  readonly #inputs: Inputs;

  private constructor(exports: Exports) {
    // Properties of the original are slow to look up.
    this.frame = this.#exports = { ...exports };
    this.#reply = new Reply(exports.memory);
    this.#inputs = new Inputs(this.#exports);
  }

  static async start(backend: Pick<SpineBackend, "code">): Promise<Module> {
    const simd = WebAssembly.validate(Uint8Array.from(SIMD_PROBE, (byte) => byte.charCodeAt(0)));
    const { instance } = await WebAssembly.instantiate(unpack(await backend.code(simd)));
    return new Module(instance.exports as unknown as Exports);
  }

  /** Text, bytes and lists are copied in first, and passed by their address; null is passed as 0. */
  call<Name extends keyof Calls>(name: Name, ...args: Calls[Name]): Reply;
  call(name: keyof Calls, ...args: unknown[]): Reply {
    // Spelled out, because mapping and spreading would take longer than most calls.
    const inputs = this.#inputs;
    return this.reply(
      this.#exports[name](
        inputs.pass(args[0]),
        inputs.pass(args[1]),
        inputs.pass(args[2]),
        inputs.pass(args[3]),
        inputs.pass(args[4]),
        inputs.pass(args[5]),
        inputs.pass(args[6]),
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
}
