/** The space in which colours are filtered, tinted and blended. The Spine editor previews in `"gamma"`. */
export type ColorSpace = "linear" | "gamma";

/** `u_projection` takes pixels to clip space: a scale in xy, an offset in zw. */
const COMMON = /* glsl */ `
  precision highp float;
  precision highp int;
  uniform vec4 u_projection;
  vec4 project(vec2 pixel) { return vec4(pixel * u_projection.xy + u_projection.zw, 0, 1); }
  vec3 toLinear(vec3 c) { return mix(pow((c + .055) / 1.055, vec3(2.4)), c / 12.92, step(c, vec3(.04045))); }
  vec3 toSrgb(vec3 c) { return mix(1.055 * pow(c, vec3(1. / 2.4)) - .055, c * 12.92, step(c, vec3(.0031308))); }
  vec4 premultiply(vec4 c) { return vec4(c.rgb * c.a, c.a); }`;

/** What every shader starts with. `decode` takes a straight-alpha sRGB colour to the colour space. */
export function header(space: ColorSpace): string {
  const curve = space === "linear" ? "toLinear" : "";
  return `#version 300 es\n${COMMON}` + /* glsl */ `vec4 decode(vec4 c) { return vec4(${curve}(c.rgb), c.a); }`;
}

const VERTEX_INPUTS = /* glsl */ `
  in vec2 POSITION, TEXCOORD_0;
  in vec4 LIGHT_COLOR, DARK_COLOR;
  out vec2 v_uv;
  out vec4 v_light, v_dark;
  void passAttributes() { v_uv = TEXCOORD_0; v_light = decode(LIGHT_COLOR); v_dark = decode(DARK_COLOR); }`;

const FRAGMENT_INPUTS = /* glsl */ `
  uniform sampler2D u_texture;
  uniform ivec4 u_blendFactors;
  in vec2 v_uv;
  in vec4 v_light, v_dark;
  out vec4 fragColor;
  vec4 tint(vec4 texel) { return vec4(mix(v_dark.rgb, v_light.rgb, texel.rgb), texel.a * v_light.a); }`;

/** The two sources of a program that draws art. A stage that is left out is the built-in one. */
export function artShaders(
  space: ColorSpace,
  vertex = /* glsl */ `void main() { passAttributes(); gl_Position = project(POSITION); }`,
  fragment = /* glsl */ `void main() { fragColor = premultiply(tint(texture(u_texture, v_uv))); }`,
): [string, string] {
  // With the line count restarted, a compiler's log speaks of the caller's own lines.
  const whole = (inputs: string, body: string) => `${header(space)}${inputs}\n#line 1\n${body}`;
  return [whole(VERTEX_INPUTS, vertex), whole(FRAGMENT_INPUTS, fragment)];
}
