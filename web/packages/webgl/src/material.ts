import type { Material, SpineTexture } from "@rachis/core";
import type { BlendFactors } from "./gl/blend.js";
import type { UniformValue } from "./gl/program.js";

export interface ShaderMaterialOptions {
  /** GLSL ES 3.00 with a `main`, which follows the declarations that `docs/webgl.md` lists. */
  vertex?: string;
  /** The same. It writes a premultiplied colour to `fragColor`. */
  fragment?: string;
  uniforms?: Record<string, UniformValue>;
  /** More textures, by the name of their `sampler2D`. The caller keeps them alive. */
  textures?: Record<string, SpineTexture>;
  /** Fixed factors, in place of those of each slot's blend mode. */
  blend?: BlendFactors | null;
}

/** Custom shaders for an instance, a slot or a sprite. It holds nothing on the GPU, so it needs no destroying. */
export class ShaderMaterial implements Material {
  readonly vertex?: string;
  readonly fragment?: string;
  /** Edits show on the next draw, and the renderer never changes them. */
  readonly uniforms: Record<string, UniformValue> = {};
  readonly textures: Record<string, SpineTexture>;
  blend: BlendFactors | null;

  /** A stage that is left out is the built-in one. */
  constructor({ vertex, fragment, uniforms = {}, textures, blend = null }: ShaderMaterialOptions = {}) {
    this.vertex = vertex;
    this.fragment = fragment;
    this.textures = { ...textures };
    this.blend = blend;
    for (const [name, value] of Object.entries(uniforms)) {
      this.uniforms[name] = typeof value === "number" ? value : value.slice();
    }
  }

  /** A copy with uniforms of its own. It shares the compiled shaders. */
  clone(): ShaderMaterial {
    return new ShaderMaterial(this);
  }
}
