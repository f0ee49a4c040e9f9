import {
  Buffer,
  BufferBindFlag,
  BufferUsage,
  type Engine,
  IndexBufferBinding,
  IndexFormat,
  Primitive,
  VertexBufferBinding,
  VertexElement,
  VertexElementFormat,
} from "@galacean/engine";
import { type SpineAnimationRenderer as Instance, SpineGeometry } from "@rachis/core";
import { addReferences } from "./internals.js";

/** Each stream has a buffer of its own, so that it goes from WebAssembly memory to the GPU with no repacking. */
const STREAMS = [
  { name: "positions", attribute: "POSITION", format: VertexElementFormat.Vector2, stride: 8 },
  { name: "uvs", attribute: "TEXCOORD_0", format: VertexElementFormat.Vector2, stride: 8 },
  { name: "light", attribute: "LIGHT_COLOR", format: VertexElementFormat.NormalizedUByte4, stride: 4 },
  { name: "dark", attribute: "DARK_COLOR", format: VertexElementFormat.NormalizedUByte4, stride: 4 },
] as const;

/**
 * The meshes of one engine, one for each backend. All renderers add to them in every frame, so a frame uploads five
 * buffers and not five for each. That is also what restores them after a lost context.
 */
export class SharedMeshes {
  /** The engine's frame that they hold. */
  frame = -1;
  readonly #engine: Engine;
  readonly #meshes: SharedMesh[] = [];
  #users = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** The mesh to append an instance to. The first call in a frame empties them all. */
  meshFor(instance: Instance): SharedMesh {
    const { frameCount } = this.#engine.time;
    if (this.frame !== frameCount) this.#meshes.forEach(({ geometry }) => geometry.clear());
    this.frame = frameCount;
    const found = this.#meshes.find(({ geometry }) => geometry.accepts(instance));
    return found ?? this.#meshes[this.#meshes.push(new SharedMesh(this.#engine)) - 1];
  }

  retain(): void {
    this.#users++;
  }

  /** Their memory goes with the last user. */
  release(): void {
    if (--this.#users === 0) this.#meshes.splice(0).forEach((mesh) => mesh.destroy());
  }
}

/** A geometry, and its copy on the GPU. */
export class SharedMesh {
  readonly geometry = new SpineGeometry();
  readonly primitive: Primitive;
  #uploaded = false;

  constructor(engine: Engine) {
    this.primitive = new Primitive(engine);
    addReferences(this.primitive, 1);
    STREAMS.forEach(({ attribute, format }, index) => {
      this.primitive.addVertexElement(new VertexElement(attribute, 0, format, index));
    });
  }

  append(instance: Instance): void {
    this.geometry.append(instance);
    this.#uploaded = false;
  }

  /** Brings the copy up to date. */
  upload(): void {
    if (this.#uploaded) return;
    this.#uploaded = true;
    STREAMS.forEach(({ name, stride }, index) => this.#writeStream(index, stride, this.geometry[name]));
    this.#writeIndices(this.geometry.indices);
  }

  destroy(): void {
    const { primitive } = this;
    addReferences(primitive, -1);
    for (const binding of [...primitive.vertexBufferBindings, primitive.indexBufferBinding]) binding?.buffer.destroy();
    primitive.destroy();
    this.geometry.destroy();
  }

  #writeStream(index: number, stride: number, data: ArrayBufferView): void {
    const old = this.primitive.vertexBufferBindings[index]?.buffer;
    const buffer = filled(this.primitive.engine, BufferBindFlag.VertexBuffer, old, data);
    if (buffer === old) return;
    this.primitive.setVertexBufferBinding(index, new VertexBufferBinding(buffer, stride));
    old?.destroy();
  }

  #writeIndices(data: Uint32Array): void {
    const old = this.primitive.indexBufferBinding?.buffer;
    const buffer = filled(this.primitive.engine, BufferBindFlag.IndexBuffer, old, data);
    if (buffer === old) return;
    this.primitive.setIndexBufferBinding(new IndexBufferBinding(buffer, IndexFormat.UInt32));
    old?.destroy();
  }
}

/** Writes into the old buffer if the data fits, and else into a new one with room to grow. */
function filled(engine: Engine, type: BufferBindFlag, old: Buffer | undefined, data: ArrayBufferView): Buffer {
  const fits = old && old.byteLength >= data.byteLength;
  const buffer = fits ? old : new Buffer(engine, type, data.byteLength * 2, BufferUsage.Dynamic);
  buffer.setData(data);
  return buffer;
}
