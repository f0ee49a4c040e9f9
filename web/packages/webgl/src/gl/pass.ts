import { Program, type UniformValue } from "./program.js";
import { type ColorSpace, header } from "./shaders.js";

/** Left, bottom, width and height, in whole pixels. */
export type PixelBox = readonly [x: number, y: number, width: number, height: number];

/** A strip of four corners, made from the vertex number alone. */
const CORNERS = /* glsl */ `
  uniform vec4 u_box;
  void main() { gl_Position = project(u_box.xy + u_box.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1)); }`;

const INPUTS = /* glsl */ `
  uniform highp sampler2D u_texture;
  out vec4 fragColor;
  vec4 fetch(ivec2 texel) { return texelFetch(u_texture, texel, 0); }`;

/** The projection onto a target of this size, with the art moved by `x` and `y` pixels. */
export function projection({ width, height }: { width: number; height: number }, x = 0, y = 0): number[] {
  return [2 / width, 2 / height, (2 * x) / width - 1, (2 * y) / height - 1];
}

/** A fragment shader that runs over a box and reads the current texture. */
export class Pass {
  readonly #gl: WebGL2RenderingContext;
  readonly #sources: [string, string];
  readonly #noAttributes: WebGLVertexArrayObject;
  /** Compiled when it first runs. */
  #program?: Program;

  constructor(gl: WebGL2RenderingContext, space: ColorSpace, fragment: string) {
    this.#gl = gl;
    this.#sources = [header(space) + CORNERS, header(space) + INPUTS + fragment];
    this.#noAttributes = gl.createVertexArray();
  }

  /** Fills a box of the current target, whose size is given. */
  run(target: { width: number; height: number }, box: PixelBox, uniforms?: Record<string, UniformValue>): void {
    this.#program ??= new Program(this.#gl, ...this.#sources);
    this.#program.use({ u_projection: projection(target), u_box: box, ...uniforms });
    this.#gl.bindVertexArray(this.#noAttributes);
    this.#gl.drawArrays(this.#gl.TRIANGLE_STRIP, 0, 4);
  }

  destroy(): void {
    this.#program?.destroy();
    this.#gl.deleteVertexArray(this.#noAttributes);
  }
}
