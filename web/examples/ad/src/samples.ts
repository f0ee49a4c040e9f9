import type { SpineRuntime } from "@rachis/core";
import { ShaderMaterial } from "@rachis/webgl";
import files from "ad:assets";
import { type Look, skeletonLook } from "./figure.js";

/** Dyes what is teal: much higher in both green and blue than in red. */
const DYE = `
  uniform vec3 u_dye;
  void main() {
    vec4 color = tint(texture(u_texture, v_uv));
    float teal = smoothstep(.05, .6, (min(color.g, color.b) - color.r) / max(color.b, .15));
    fragColor = premultiply(vec4(mix(color.rgb, min(u_dye * color.g * 1.6, 1.), teal), color.a));
  }`;

/** Gives Pip other feathers, in linear RGB, so that three of them are easy to tell apart. */
function feathers(...u_dye: number[]): ShaderMaterial {
  return new ShaderMaterial({ fragment: DYE, uniforms: { u_dye } });
}

/** One of each Spine version, from 30 to 2000 units wide. The last is the hero of the end card. */
const SAMPLES = [
  { name: "gem", skeleton: "gem.json" },
  { name: "pip", skeleton: "pip-3.8.json" },
  { name: "blob", skeleton: "blob.json" },
  { name: "pip", skeleton: "pip-4.3.json", skin: "scout", material: feathers(1, 0.36, 0.03) },
  { name: "pip", skeleton: "pip.json", skin: "knight", material: feathers(0.5, 0.2, 1) },
];

/** Loads the art that is built into the page, as one look for each kind. */
export function loadSamples(runtime: SpineRuntime): Promise<Look[]> {
  return Promise.all(
    SAMPLES.map(async ({ name, skeleton, skin, material }) => {
      const source = { skeleton: files[skeleton], atlas: files[`${name}.atlas`], pages: files };
      return skeletonLook(await runtime.load(source), skin, material);
    }),
  );
}
