import { type Bounds, Signal, SpineRuntime, type SpineRuntimeOptions } from "@rachis/core";
import { Painter } from "./gl/painter.js";
import type { ColorSpace } from "./gl/shaders.js";
import type { Background } from "./gl/surface.js";
import { type Art, type Placed, Recorder } from "./recorder.js";
import type { Matrix } from "./transform.js";

export interface WebGLRendererOptions extends SpineRuntimeOptions {
  /** A canvas, or its id. */
  canvas?: HTMLCanvasElement | OffscreenCanvas | string;
  /** A context of the caller's, in place of a canvas. If it has alpha, that must be premultiplied. */
  context?: WebGL2RenderingContext;
  /** By default `"linear"`. */
  colorSpace?: ColorSpace;
  /** Gives every page mipmaps, whatever its atlas says, for art that is drawn much smaller than it was exported. */
  mipmaps?: boolean;
}

/** Draws any number of skeletons and sprites on one WebGL2 context. */
export class WebGLRenderer {
  /** Loads the skeletons. */
  readonly runtime: SpineRuntime;
  readonly gl: WebGL2RenderingContext;
  /** A lost context is back, and blank. A page that does not draw every frame draws again here. */
  readonly onRestored = new Signal<WebGLRenderer>();
  /** The rectangle that fills the canvas, with y up. Null is the canvas's own pixels, from the bottom left. */
  view: Bounds | null = null;
  /** What a frame starts from: transparent, or on a context of the caller's, `"keep"`. */
  background: Background;
  readonly #recorder = new Recorder();
  readonly #newPainter: () => Painter;
  #painter?: Painter;
  #destroyed = false;

  private constructor(gl: WebGL2RenderingContext, runtime: SpineRuntime, options: WebGLRendererOptions) {
    const { context, colorSpace = "linear", mipmaps = false } = options;
    this.gl = gl;
    this.runtime = runtime;
    this.background = context ? "keep" : [0, 0, 0, 0];
    this.#newPainter = () => new Painter(gl, colorSpace, mipmaps);
    this.#listen("addEventListener");
  }

  /** Compiles the backends and prepares the context. It rejects if the browser has no WebGL2. */
  static async create(options: WebGLRendererOptions): Promise<WebGLRenderer> {
    if (![undefined, "linear", "gamma"].includes(options.colorSpace)) {
      throw new Error(`the colour space must be "linear" or "gamma", not "${options.colorSpace}"`);
    }
    return new WebGLRenderer(contextOf(options), await SpineRuntime.create(options), options);
  }

  /** Sizes the canvas's pixels to its size on the page, which CSS must set. */
  resize(pixelRatio: number = devicePixelRatio): void {
    const canvas = this.gl.canvas as HTMLCanvasElement;
    const pixels = (side: number) => Math.max(Math.round(side * pixelRatio), 1);
    const [width, height] = [pixels(canvas.clientWidth), pixels(canvas.clientHeight)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  /** The point of the view that is under a pointer event, at any pixel ratio. */
  toView({ clientX, clientY }: { clientX: number; clientY: number }): { x: number; y: number } {
    const box = (this.gl.canvas as HTMLCanvasElement).getBoundingClientRect();
    const { x, y, width, height } = this.#view;
    return { x: x + (width * (clientX - box.left)) / box.width, y: y + (height * (box.bottom - clientY)) / box.height };
  }

  /** Draws a frame, from back to front, with each instance as it was last updated. A lost context draws nothing. */
  render(items: Iterable<Art | Placed>): void {
    if (this.#destroyed) throw new Error("this renderer has been destroyed");
    if (this.gl.isContextLost()) return;
    const size = [this.gl.drawingBufferWidth, this.gl.drawingBufferHeight] as const;
    const frame = this.#recorder.record(items, toPixels(this.#view, size), size);
    (this.#painter ??= this.#newPainter()).paint(frame, this.background);
  }

  /** Frees what it has on the GPU. The context, resources and instances are left as they are. */
  destroy(): void {
    this.#destroyed = true;
    this.#listen("removeEventListener");
    this.onRestored.removeAll();
    this.#recorder.destroy();
    this.#dropPainter();
  }

  get #view(): Bounds {
    return this.view ?? { x: 0, y: 0, width: this.gl.drawingBufferWidth, height: this.gl.drawingBufferHeight };
  }

  #listen(method: "addEventListener" | "removeEventListener"): void {
    const canvas: EventTarget = this.gl.canvas;
    canvas[method]("webglcontextlost", this.#lost);
    canvas[method]("webglcontextrestored", this.#restored);
  }

  readonly #lost = (event: Event): void => {
    // Without this, the browser never restores the context.
    event.preventDefault();
    this.#dropPainter();
  };

  readonly #restored = (): void => this.onRestored.invoke(this);

  #dropPainter(): void {
    this.#painter?.destroy();
    this.#painter = undefined;
  }
}

function contextOf({ canvas, context, colorSpace }: WebGLRendererOptions): WebGL2RenderingContext {
  const element = typeof canvas === "string" ? (document.getElementById(canvas) as HTMLCanvasElement | null) : canvas;
  if (!context && !element?.getContext) throw new Error(`there is no canvas ${canvas ? `"${canvas}"` : "or context"}`);
  // Linear mode draws into a texture, so a multisampled canvas would be wasted on it.
  const gl = context ?? element?.getContext("webgl2", { depth: false, antialias: colorSpace === "gamma" });
  if (!gl || !("texStorage2D" in gl)) throw new Error("WebGL2 is not available");
  return gl;
}

function toPixels({ x, y, width, height }: Bounds, size: readonly number[]): Matrix {
  const [scaleX, scaleY] = [size[0] / width, size[1] / height];
  return [scaleX, 0, 0, scaleY, -x * scaleX, -y * scaleY];
}
