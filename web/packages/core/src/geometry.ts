import { type Bounds, readBounds } from "./fit/bounds.js";
import type { BlendFactors, BlendMode, Material } from "./material.js";
import type { SpineAnimationRenderer } from "./renderer.js";
import type { SpineTexture } from "./texture.js";
import type { Module } from "./wasm/module.js";
import type { Reply } from "./wasm/reply.js";

/** `[a, b, c, d, x, y]`, as a 2D canvas has it: a point goes to (a px + c py + x, b px + d py + y). */
export type Transform = ArrayLike<number>;

/** A run of triangles that one draw call can draw. */
export interface Batch {
  texture: SpineTexture;
  material: Material;
  blendMode: BlendMode;
  blendFactors: BlendFactors;
  /** Its place in the indices. */
  start: number;
  count: number;
}

/** What one slot drew. */
export interface Part {
  /** The slot's position in its skeleton's setup order. */
  slot: number;
  firstVertex: number;
  vertexCount: number;
  firstIndex: number;
  indexCount: number;
}

/** A place in the draw order, just after a marked slot, where a game can draw something of its own. */
export interface Marker {
  slot: number;
  /** How many batches are drawn before it. */
  batchesBefore: number;
  /** Whether the slot's bone is active and its colour has any alpha. */
  visible: boolean;
  /** From the space of the slot's bone to that of the positions. */
  transform: Transform;
  /** The slot's colour times the skeleton's. */
  color: number[];
}

/** The geometry's counterpart in one module. */
interface Buffers {
  module: Module;
  handle: number;
  blendFactors: BlendFactors[];
}

type View = Float32Array<ArrayBuffer> | Uint8Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
type ViewClass<T> = new (buffer: ArrayBuffer, address: number, length: number) => T;

const IDENTITY: Transform = [1, 0, 0, 1, 0, 0];
const NO_MEMORY = new ArrayBuffer(0);

/**
 * Triangles in draw order: one stream per vertex attribute, indices into them, and batches of indices.
 *
 * Keep one and draw into it every frame. The streams are views of WebAssembly memory, and the batches are reused:
 * read them from their properties each time, and keep neither across other calls.
 */
export class SpineGeometry {
  readonly #allBuffers = new Map<Module, Buffers>();
  /** Those that hold the contents, or last did. */
  #buffers: Buffers | undefined;
  #empty = true;
  /** Whether the counts and addresses are up to date. */
  #knowsStreams = true;
  #vertexCount = 0;
  #indexCount = 0;
  readonly #addresses = [0, 0, 0, 0, 0];
  readonly #views: View[] = [];
  readonly #batches: Batch[] = [];

  /** Replaces the contents with an instance's triangles, in skeleton space. */
  draw(instance: SpineAnimationRenderer): void {
    const binding = instance.binding;
    if (!binding) return this.clear();
    binding.module.frame.draw(this.#use(binding.module), binding.handle);
  }

  /** Whether an instance can be appended: it cannot follow one of another backend. If not, draw these and clear. */
  accepts(instance: SpineAnimationRenderer): boolean {
    const binding = instance.binding;
    return this.#empty || !binding || binding.module === this.#buffers?.module;
  }

  /** Adds an instance's triangles, transformed, after the others. Neighbouring batches that match are merged. */
  append(instance: SpineAnimationRenderer, transform: Transform = IDENTITY): void {
    const binding = instance.binding;
    const t = transform;
    if (!binding) return;
    if (!this.accepts(instance)) throw new Error("this geometry holds triangles of another backend: clear it first");
    binding.module.frame.append(this.#use(binding.module), binding.handle, t[0], t[1], t[2], t[3], t[4], t[5]);
  }

  /** Empties it and keeps its memory. */
  clear(): void {
    this.#buffers?.module.frame.geometry_clear(this.#buffers.handle);
    this.#empty = true;
    this.#knowsStreams = false;
  }

  get vertexCount(): number {
    this.#readStreams();
    return this.#vertexCount;
  }

  get indexCount(): number {
    this.#readStreams();
    return this.#indexCount;
  }

  /** x and y of each vertex. */
  get positions(): Float32Array<ArrayBuffer> {
    return this.#view(0, Float32Array, this.vertexCount * 2);
  }

  /** u and v of each vertex, from 0 to 1, with v down. */
  get uvs(): Float32Array<ArrayBuffer> {
    return this.#view(1, Float32Array, this.vertexCount * 2);
  }

  /** RGBA of each vertex's light colour: straight-alpha sRGB. */
  get light(): Uint8Array<ArrayBuffer> {
    return this.#view(2, Uint8Array, this.vertexCount * 4);
  }

  /** RGB of each vertex's dark colour in sRGB, then 255. Without tint black, all four are 0. */
  get dark(): Uint8Array<ArrayBuffer> {
    return this.#view(3, Uint8Array, this.vertexCount * 4);
  }

  /** Three vertex numbers per triangle, in either winding. */
  get indices(): Uint32Array<ArrayBuffer> {
    return this.#view(4, Uint32Array, this.indexCount);
  }

  /** In draw order. */
  get batches(): readonly Readonly<Batch>[] {
    return this.batchesFrom(0);
  }

  /** The batches of the indices from one on. Given `indexCount` from before an `append`, they are what that added. */
  batchesFrom(firstIndex: number): readonly Readonly<Batch>[] {
    let count = 0;
    if (this.#buffers) {
      const { module, handle, blendFactors } = this.#buffers;
      const reply = module.reply(module.frame.geometry_batches(handle, firstIndex));
      while (reply.more) {
        const batch = (this.#batches[count++] ??= {} as Batch);
        batch.texture = module.textures.at(reply.index());
        batch.material = module.materials.at(reply.index());
        batch.blendMode = reply.index() as BlendMode;
        batch.blendFactors = blendFactors[batch.blendMode];
        batch.start = reply.index();
        batch.count = reply.index();
      }
    }
    if (this.#batches.length > count) this.#batches.length = count;
    return this.#batches;
  }

  /** The rectangle around all of it; null if it is empty. */
  get bounds(): Bounds | null {
    return this.boundsFrom(0);
  }

  /** The same, for the vertices from one on. */
  boundsFrom(firstVertex: number): Bounds | null {
    if (!this.#buffers) return null;
    const { module, handle } = this.#buffers;
    return readBounds(module.reply(module.frame.geometry_bounds(handle, firstVertex)));
  }

  /** What each slot drew, in draw order. */
  get parts(): Part[] {
    return this.#list("geometry_parts", (reply) => {
      const [slot, firstVertex, vertexCount, firstIndex, indexCount] = reply.numbers();
      return { slot, firstVertex, vertexCount, firstIndex, indexCount };
    });
  }

  /** The places of marked slots, in draw order. No batch spans one. */
  get markers(): Marker[] {
    return this.#list("geometry_markers", (reply) => {
      const [[slot, batchesBefore, visible], transform, color] = [0, 1, 2].map(() => reply.numbers());
      return { slot, batchesBefore, visible: visible > 0, transform, color };
    });
  }

  /** Frees its memory. */
  destroy(): void {
    this.clear();
    this.#allBuffers.forEach(({ module, handle }) => module.call("geometry_drop", handle));
    this.#allBuffers.clear();
    this.#buffers = undefined;
    this.#batches.length = 0;
  }

  /** Prepares for drawing in a module, and returns the handle there. */
  #use(module: Module): number {
    if (this.#buffers?.module !== module) {
      this.clear();
      this.#buffers = this.#allBuffers.get(module) ?? newBuffers(module);
      this.#allBuffers.set(module, this.#buffers);
    }
    this.#empty = this.#knowsStreams = false;
    return this.#buffers.handle;
  }

  #readStreams(): void {
    if (this.#knowsStreams) return;
    this.#knowsStreams = true;
    this.#vertexCount = this.#indexCount = 0;
    if (!this.#buffers) return;
    const { module, handle } = this.#buffers;
    const reply = module.reply(module.frame.geometry_streams(handle));
    this.#vertexCount = reply.index();
    this.#indexCount = reply.index();
    for (let stream = 0; stream < this.#addresses.length; stream++) this.#addresses[stream] = reply.number();
  }

  /** Makes a new view only if the stream has moved or changed its length, or the memory has grown. */
  #view<T extends View>(stream: number, Class: ViewClass<T>, length: number): T {
    const view = this.#views[stream];
    const buffer = this.#buffers?.module.buffer ?? NO_MEMORY;
    const address = length && this.#addresses[stream];
    const fits = view?.buffer === buffer && view.byteOffset === address && view.length === length;
    return (fits ? view : (this.#views[stream] = new Class(buffer, address, length))) as T;
  }

  #list<Item>(name: `geometry_${"parts" | "markers"}`, read: (reply: Reply) => Item): Item[] {
    const reply = this.#buffers?.module.call(name, this.#buffers.handle);
    return reply?.rest(() => read(reply)) ?? [];
  }
}

function newBuffers(module: Module): Buffers {
  const reply = module.call("blend_factors");
  const blendFactors = reply.rest(() => reply.numbers() as unknown as BlendFactors);
  return { module, blendFactors, handle: module.call("geometry_new").index() };
}
