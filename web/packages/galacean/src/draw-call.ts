import {
  BlendFactor,
  RenderQueueFlags,
  SubPrimitive,
  type Material,
  type Primitive,
  type Renderer,
  type Texture2D,
} from "@galacean/engine";
import { type Batch, BlendFactor as SpineFactor } from "@rachis/core";
import { createElementData, type InternalPass, type InternalRenderState, type StateValues } from "./internals.js";
import { BLEND_FACTORS, TEXTURE } from "./shader.js";

const ENGINE_FACTORS: Record<SpineFactor, BlendFactor> = {
  [SpineFactor.One]: BlendFactor.One,
  [SpineFactor.DestinationColor]: BlendFactor.DestinationColor,
  [SpineFactor.OneMinusSourceColor]: BlendFactor.OneMinusSourceColor,
  [SpineFactor.OneMinusSourceAlpha]: BlendFactor.OneMinusSourceAlpha,
};

/**
 * One batch, in the shape that the engine's render queue draws. A renderer reuses these from frame to frame.
 *
 * The texture and blend factors are uniforms of the draw call, so batches that share a material leave it untouched.
 */
export class DrawCall {
  readonly subPrimitive = new SubPrimitive();
  readonly shaderData = createElementData();
  renderQueueFlags = RenderQueueFlags.None;
  batched = false;
  material!: Material;
  primitive!: Primitive;
  #blendFactors?: Batch["blendFactors"];
  #passes: readonly InternalPass[] = [];
  #passViews: readonly InternalPass[] = [];

  constructor(readonly component: Renderer) {}

  /** The pipeline sets these to the passes that it chose, and the queue gets views that see this batch's values. */
  get shaderPasses(): readonly InternalPass[] {
    return this.#passViews;
  }

  set shaderPasses(passes: readonly InternalPass[]) {
    if (passes === this.#passes) return;
    this.#passes = passes;
    this.#passViews = passes.map((pass) => viewOfPass(pass, this.shaderData));
  }

  /** Takes on a batch, whose material and image are the engine's. */
  show({ material, texture, blendFactors, start, count }: Batch, primitive: Primitive): void {
    this.primitive = primitive;
    this.material = material as Material;
    this.subPrimitive.start = start;
    this.subPrimitive.count = count;
    this.shaderData.setTexture(TEXTURE, texture.image as Texture2D);
    if (blendFactors === this.#blendFactors) return;
    this.#blendFactors = blendFactors;
    BLEND_FACTORS.forEach((property, index) => this.shaderData.setFloat(property, ENGINE_FACTORS[blendFactors[index]]));
  }
}

/**
 * Galacean 1.6 reads the variables of a pass's render state from the material alone. This gives the same pass, except
 * that it looks among one batch's values first.
 */
function viewOfPass(pass: InternalPass, batch: StateValues): InternalPass {
  const state = pass._renderState;
  if (!state) return pass;
  let material: StateValues;
  const values = {
    getFloat: (property: string) => batch.getFloat(property) ?? material.getFloat(property),
    getColor: (property: string) => material.getColor(property),
  } as StateValues;
  const stateView = Object.create(state) as InternalRenderState;
  stateView._applyStates = (engine, flipped, bindings, materialValues, mask) => {
    material = materialValues;
    state._applyStates(engine, flipped, bindings, values, mask);
  };
  return Object.assign(Object.create(pass) as InternalPass, { _renderState: stateView });
}
