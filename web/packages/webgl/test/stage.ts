// Runs in the browser: a small canvas, and skeletons made of coloured squares.

import { SpineTexture } from "@rachis/core";
import { Spine42Runtime } from "@rachis/spine-4.2/plain";
import { type Art, type Placed, WebGLRenderer, type WebGLRendererOptions } from "../src/index.js";

export * from "@rachis/core";
export * from "../src/index.js";
export { Spine38Runtime } from "@rachis/spine-3.8/plain";
export { Spine42Runtime as Spine42SimdRuntime } from "@rachis/spine-4.2";
export { Spine42Runtime };

export const SIDE = 96;

/** A slot that shows the whole texture. By default it is white, normal, and covers the canvas. */
export interface Square {
  /** Hexadecimal, as in an export. */
  color?: string;
  dark?: string;
  blend?: string;
  x?: number;
  y?: number;
  size?: number;
}

export function newCanvas(): HTMLCanvasElement {
  return document.body.appendChild(Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }));
}

/** A texture whose straight-alpha texels come from a function. */
export function paint(width: number, height: number, texel: (x: number, y: number) => number[]): SpineTexture {
  const texels = Array.from({ length: width * height }, (_, at) => texel(at % width, Math.floor(at / width)));
  return new SpineTexture(new ImageData(Uint8ClampedArray.from(texels.flat()), width));
}

export function flat(...rgba: number[]): SpineTexture {
  return paint(4, 4, () => rgba);
}

/** A blue disc with a smooth edge, whose half-alpha contour is 0.75 of the texture wide. */
export function disc(): SpineTexture {
  return paint(64, 64, (x, y) => [0, 0, 255, 255 * (24.5 - Math.hypot(x - 31.5, y - 31.5))]);
}

export function exportOf(squares: Square[], version = "4.2.00", pageLines = "") {
  const slots = squares.map(({ color, dark, blend }, index) => {
    return { name: `slot${index}`, bone: "root", attachment: "square", color, dark, blend };
  });
  const attachments = squares.map(({ x, y, size = 2 * SIDE }, index) => {
    return [`slot${index}`, { square: { x, y, width: size, height: size } }];
  });
  const skins = [{ name: "default", attachments: Object.fromEntries(attachments) }];
  return {
    skeleton: JSON.stringify({ skeleton: { spine: version }, bones: [{ name: "root" }], slots, skins }),
    atlas: `page.png\nsize: 4,4\nfilter: Linear,Linear\n${pageLines}square\nbounds: 0,0,4,4\n`,
  };
}

/** A renderer, and ways to make art for it and to read what it drew. */
export async function stage(options: Partial<WebGLRendererOptions> = {}) {
  const canvas = options.context ? undefined : newCanvas();
  const renderer = await WebGLRenderer.create({ canvas, spine: new Spine42Runtime(), ...options });
  const { gl, runtime } = renderer;
  const white = flat(255, 255, 255, 255);
  const load = (squares: Square[], texture = white, version?: string) =>
    runtime.load({ ...exportOf(squares, version), pages: () => texture });
  return {
    renderer,
    gl,
    runtime,
    load,
    squares: async (...args: Parameters<typeof load>) => (await load(...args)).instantiate(),
    /** Draws a frame, and returns the canvas's premultiplied pixels. */
    draw(...items: (Art | Placed)[]) {
      renderer.render(items);
      const error = gl.getError();
      if (error) throw new Error(`WebGL error ${error}`);
      const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
      const bytes = new Uint8Array(width * height * 4);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      const at = (x: number, y: number) => [...bytes.subarray(4 * (y * width + x)).subarray(0, 4)];
      const all = () => Array.from({ length: width * height }, (_, index) => at(index, 0));
      return { bytes, at, all };
    },
  };
}

/** Counts the calls of a WebGL method from now on. */
export function countCalls(gl: WebGL2RenderingContext, method: keyof WebGL2RenderingContext): () => number {
  const original = gl[method] as (...args: unknown[]) => unknown;
  let count = 0;
  Object.assign(gl, { [method]: (...args: unknown[]) => (count++, original.apply(gl, args)) });
  return () => count;
}

/** The message of what some work throws. */
export async function failure(work: () => unknown): Promise<string> {
  try {
    await work();
    return "it did not fail";
  } catch (error) {
    return (error as Error).message;
  }
}
