// The built-in shader, and the inputs that it shares with custom ones.

import {
  BlendFactor,
  CullMode,
  RenderQueueType,
  RenderState,
  RenderStateElementKey,
  Shader,
  ShaderMacro,
  ShaderPass,
  ShaderProperty,
} from "@galacean/engine";
import type { InternalPass, InternalRenderState } from "./internals.js";

export const TINT_BLACK = ShaderMacro.getByName("RENDERER_TINT_BLACK");
export const TEXTURE = ShaderProperty.getByName("renderElement_SpineTexture");
/** In the order of a batch's `blendFactors`. */
export const BLEND_FACTORS = [
  "renderElement_SpineSourceColorBlendFactor",
  "renderElement_SpineDestinationColorBlendFactor",
  "renderElement_SpineSourceAlphaBlendFactor",
  "renderElement_SpineDestinationAlphaBlendFactor",
].map((name) => ShaderProperty.getByName(name));

const NAME = "2D/Spine";

const VERTEX = `
#include <common>
uniform mat4 renderer_MVPMat;
attribute vec3 POSITION;
attribute vec2 TEXCOORD_0;
attribute vec4 LIGHT_COLOR;
#ifdef RENDERER_TINT_BLACK
attribute vec4 DARK_COLOR;
#endif
varying vec2 v_uv;
varying vec4 v_light;
varying vec3 v_dark;

void main() {
  gl_Position = renderer_MVPMat * vec4(POSITION, 1.0);
  v_uv = TEXCOORD_0;
  v_light = sRGBToLinear(LIGHT_COLOR);
#ifdef RENDERER_TINT_BLACK
  v_dark = sRGBToLinear(DARK_COLOR).rgb;
#else
  v_dark = vec3(0.0);
#endif
}`;

const FRAGMENT = `
#include <common>
uniform sampler2D renderElement_SpineTexture;
varying vec2 v_uv;
varying vec4 v_light;
varying vec3 v_dark;

void main() {
  vec4 texel = texture2DSRGB(renderElement_SpineTexture, v_uv);
  float alpha = texel.a * v_light.a;
  gl_FragColor = vec4(mix(v_dark, v_light.rgb, texel.rgb) * alpha, alpha);
}`;

/** The built-in shader. The engine keeps shaders by name, for all engines, and this makes it on first use. */
export function spineShader(): Shader {
  return Shader.find(NAME) ?? Shader.create(NAME, [useSpineBlending(new ShaderPass("Forward", VERTEX, FRAGMENT))]);
}

/**
 * Makes a GLSL pass blend each batch by its Spine blend mode. The pass must write premultiplied colour.
 * It gets a render state of its own, which replaces the material's. Returns the pass.
 */
export function useSpineBlending(pass: ShaderPass): ShaderPass {
  const internal = pass as InternalPass;
  internal._renderState ??= makeTransparent(new RenderState()) as InternalRenderState;
  Object.assign(internal._renderStateDataMap, {
    [RenderStateElementKey.BlendStateSourceColorBlendFactor0]: BLEND_FACTORS[0],
    [RenderStateElementKey.BlendStateDestinationColorBlendFactor0]: BLEND_FACTORS[1],
    [RenderStateElementKey.BlendStateSourceAlphaBlendFactor0]: BLEND_FACTORS[2],
    [RenderStateElementKey.BlendStateDestinationAlphaBlendFactor0]: BLEND_FACTORS[3],
  });
  return pass;
}

/** Sets a state up for flat, premultiplied art: drawn in order, from both sides, with normal blending. */
export function makeTransparent(state: RenderState): RenderState {
  const blend = state.blendState.targetBlendState;
  blend.enabled = true;
  blend.sourceColorBlendFactor = blend.sourceAlphaBlendFactor = BlendFactor.One;
  blend.destinationColorBlendFactor = blend.destinationAlphaBlendFactor = BlendFactor.OneMinusSourceAlpha;
  state.depthState.writeEnabled = false;
  state.rasterState.cullMode = CullMode.Off;
  state.renderQueueType = RenderQueueType.Transparent;
  return state;
}
