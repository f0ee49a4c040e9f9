import { Material, type Engine, type Shader } from "@galacean/engine";
import { makeTransparent, spineShader } from "./shader.js";

/**
 * A material for skeletons, with the built-in shader or a custom one.
 *
 * A pass with a render state of its own is drawn with that. Any other takes this material's `renderStates`, which
 * start as normal blending of premultiplied colour. Drawing never writes to a material.
 */
export class SpineMaterial extends Material {
  constructor(engine: Engine, shader: Shader = spineShader()) {
    super(engine, shader);
    this.renderStates.forEach(makeTransparent);
  }

  override clone(): SpineMaterial {
    const copy = new SpineMaterial(this.engine, this.shader);
    this._cloneToAndModifyName(copy);
    return copy;
  }
}

const defaults = new WeakMap<Engine, SpineMaterial>();

/** The material that an engine's renderers start with. `gc()` collects it once none uses it, so it may be remade. */
export function defaultMaterial(engine: Engine): SpineMaterial {
  let material = defaults.get(engine);
  if (!material || material.destroyed) defaults.set(engine, (material = new SpineMaterial(engine)));
  return material;
}
