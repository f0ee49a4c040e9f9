import { RenderQueueFlags, type Renderer } from "@galacean/engine";
import type { Bounds, SpineAnimationRenderer as Instance } from "@rachis/core";
import { DrawCall } from "./draw-call.js";
import type { InternalEngine, InternalRenderer, RenderContext } from "./internals.js";
import { runtimeOf } from "./runtimes.js";
import type { SharedMesh, SharedMeshes } from "./shared-mesh.js";

/** One renderer's part of a shared mesh, and the calls that draw it. */
export class SpineMesh {
  readonly #renderer: Renderer;
  readonly #shared: SharedMeshes;
  readonly #calls: DrawCall[] = [];
  #callCount = 0;
  /** Where and when it was last written. */
  #mesh?: SharedMesh;
  #frame = -1;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#shared = runtimeOf(renderer.engine).meshes;
    this.#shared.retain();
  }

  /** Replaces the contents with an instance's triangles, and returns their bounds. */
  write(instance: Instance): Bounds | null {
    const mesh = (this.#mesh = this.#shared.meshFor(instance));
    const { geometry, primitive } = mesh;
    const { vertexCount, indexCount } = geometry;
    mesh.append(instance);
    const batches = geometry.batchesFrom(indexCount);
    batches.forEach((batch, index) => (this.#calls[index] ??= new DrawCall(this.#renderer)).show(batch, primitive));
    this.#callCount = batches.length;
    this.#frame = this.#shared.frame;
    return geometry.boundsFrom(vertexCount);
  }

  /** Draws nothing until it is next written. */
  clear(): void {
    this.#callCount = 0;
  }

  /** Queues the draw calls for one camera. A renderer that has missed the last update has no triangles. */
  submit(context: RenderContext): void {
    if (this.#callCount === 0 || this.#frame !== this.#shared.frame) return;
    this.#mesh?.upload();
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
    this.#shared.release();
  }
}
