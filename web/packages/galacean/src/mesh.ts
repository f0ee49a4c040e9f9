import {
  Buffer,
  BufferBindFlag,
  BufferUsage,
  type Engine,
  IndexBufferBinding,
  IndexFormat,
  Primitive,
  RenderQueueFlags,
  type Renderer,
  VertexBufferBinding,
  VertexElement,
  VertexElementFormat,
} from "@galacean/engine";
import type { SpineGeometry } from "@rachis/core";
import { DrawCall } from "./draw-call.js";
import { type InternalEngine, type InternalRenderer, type RenderContext, addReferences } from "./internals.js";

/** Each stream has a buffer of its own, so that it goes from WebAssembly memory to the GPU with no repacking. */
const STREAMS = [
  { name: "positions", attribute: "POSITION", format: VertexElementFormat.Vector2, stride: 8 },
  { name: "uvs", attribute: "TEXCOORD_0", format: VertexElementFormat.Vector2, stride: 8 },
  { name: "light", attribute: "LIGHT_COLOR", format: VertexElementFormat.NormalizedUByte4, stride: 4 },
  { name: "dark", attribute: "DARK_COLOR", format: VertexElementFormat.NormalizedUByte4, stride: 4 },
] as const;

/**
 * One renderer's triangles on the GPU, and the calls that draw them.
 * All of it is written every frame, which is also what restores it after a lost context.
 */
export class SpineMesh {
  readonly #renderer: Renderer;
  readonly #primitive: Primitive;
  readonly #calls: DrawCall[] = [];
  #callCount = 0;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#primitive = new Primitive(renderer.engine);
    addReferences(this.#primitive, 1);
    STREAMS.forEach(({ attribute, format }, index) => {
      this.#primitive.addVertexElement(new VertexElement(attribute, 0, format, index));
    });
  }

  /** Replaces the contents. */
  write(geometry: SpineGeometry): void {
    const { batches } = geometry;
    this.#callCount = batches.length;
    if (batches.length === 0) return;
    STREAMS.forEach(({ name, stride }, index) => this.#writeStream(index, stride, geometry[name]));
    this.#writeIndices(geometry.indices);
    batches.forEach((batch, index) =>
      (this.#calls[index] ??= new DrawCall(this.#renderer, this.#primitive)).show(batch),
    );
  }

  /** Draws nothing until it is next written. */
  clear(): void {
    this.#callCount = 0;
  }

  /** Queues the draw calls for one camera. */
  submit(context: RenderContext): void {
    const renderer = this.#renderer as Renderer & InternalRenderer;
    const element = (renderer.engine as InternalEngine)._renderElementPool.get();
    element.set(renderer.priority, renderer._distanceForSort);
    for (let index = 0; index < this.#callCount; index++) {
      const call = this.#calls[index];
      call.renderQueueFlags = RenderQueueFlags.None;
      // A script may have replaced and collected the material since the update.
      if (!call.material.destroyed) element.addSubRenderElement(call);
    }
    context.camera._renderPipeline.pushRenderElement(context, element);
  }

  destroy(): void {
    const primitive = this.#primitive;
    addReferences(primitive, -1);
    for (const binding of [...primitive.vertexBufferBindings, primitive.indexBufferBinding]) binding?.buffer.destroy();
    primitive.destroy();
  }

  #writeStream(index: number, stride: number, data: ArrayBufferView): void {
    const old = this.#primitive.vertexBufferBindings[index]?.buffer;
    const buffer = filled(this.#renderer.engine, BufferBindFlag.VertexBuffer, old, data);
    if (buffer === old) return;
    this.#primitive.setVertexBufferBinding(index, new VertexBufferBinding(buffer, stride));
    old?.destroy();
  }

  #writeIndices(data: Uint32Array): void {
    const old = this.#primitive.indexBufferBinding?.buffer;
    const buffer = filled(this.#renderer.engine, BufferBindFlag.IndexBuffer, old, data);
    if (buffer === old) return;
    this.#primitive.setIndexBufferBinding(new IndexBufferBinding(buffer, IndexFormat.UInt32));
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
