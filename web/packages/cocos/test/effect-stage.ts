// Runs in the page: draws one quad with the passes of an effect, on a canvas whose origin is its centre.

import { GeometryRuntime } from "@rachis/cocos";
import { Spine42Runtime } from "@rachis/spine-4.2";

export { createObject, sheetFrame, sizeOf } from "./object.js";
export const createRuntime = () => GeometryRuntime.create({ spine: new Spine42Runtime() });

const SIZE = 128;

export type Uniforms = Record<string, number | number[]>;

export interface Pass {
  vertex: string;
  fragment: string;
  uniforms: Uniforms;
}

export interface Quad {
  size: number[];
  /** The node's scale, for effects that take vertices in its space. */
  scale: number;
  uv: number[];
  image: TexImageSource;
}

/** Returns the middle row and the middle column, as runs of one colour such as `"red 80"`, without the background. */
export function drawQuad(passes: Pass[], { size, scale, uv, image }: Quad, values: Uniforms): string[][] {
  const gl = new OffscreenCanvas(SIZE, SIZE).getContext("webgl2", { antialias: false })!;
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  const corners = [-1, -1, 1, -1, -1, 1, 1, 1].map((sign, index) => (sign * size[index % 2]) / 2);
  const attributes = { a_position: corners, a_texCoord: uv, a_color: Array(16).fill(1) };
  for (const pass of passes) {
    const program = link(gl, pass);
    for (const [name, numbers] of Object.entries(attributes))
      setAttribute(gl, gl.getAttribLocation(program, name), numbers);
    for (const [name, value] of Object.entries({ ...pass.uniforms, ...values, pixel: 2 / SIZE, nodeScale: scale })) {
      const numbers = [value].flat();
      gl[`uniform${numbers.length as 1 | 2 | 4}fv`](gl.getUniformLocation(program, name), numbers);
    }
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
  return [runs(gl, 0, SIZE / 2, SIZE, 1), runs(gl, SIZE / 2, 0, 1, SIZE)];
}

function link(gl: WebGL2RenderingContext, { vertex, fragment }: Pass): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader)!);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return program;
}

function setAttribute(gl: WebGL2RenderingContext, location: number, numbers: number[]): void {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(numbers), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(location);
  gl.vertexAttribPointer(location, numbers.length / 4, gl.FLOAT, false, 0, 0);
}

function runs(gl: WebGL2RenderingContext, x: number, y: number, width: number, height: number): string[] {
  const pixels = new Uint32Array(SIZE);
  gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
  const names: Record<number, string> = { 0xff0000ff: "red", 0xffffffff: "white" };
  const starts = [...pixels.keys()].filter((at) => pixels[at] !== pixels[at - 1]);
  const describe = (at: number, run: number) =>
    `${names[pixels[at]] ?? pixels[at].toString(16)} ${(starts[run + 1] ?? SIZE) - at}`;
  return starts.flatMap((at, run) => (pixels[at] ? describe(at, run) : []));
}
