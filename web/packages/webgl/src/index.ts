export type { UniformValue } from "./gl/program.js";
export type { ColorSpace } from "./gl/shaders.js";
export type { Background, Rgba } from "./gl/surface.js";
export { ShaderMaterial, type ShaderMaterialOptions } from "./material.js";
export type { Art, Placed } from "./recorder.js";
export { WebGLRenderer, type WebGLRendererOptions } from "./renderer.js";
export { Sprite } from "./sprite.js";
export type { Position } from "./transform.js";
