import { REPLACE } from "./blend.js";
import { Pass } from "./pass.js";
import type { ColorSpace } from "./shaders.js";
import { Target } from "./target.js";

/** Straight-alpha sRGB red, green, blue and alpha, from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

/** A colour to clear to, or `"keep"` to draw over what is there. */
export type Background = Rgba | "keep";

/** A shader that converts premultiplied colours. The curve applies to the straight colour. */
const convert = (curve: string) => /* glsl */ `
  void main() {
    vec4 color = fetch(ivec2(gl_FragCoord.xy));
    fragColor = premultiply(vec4(${curve}(min(color.rgb / max(color.a, 1e-6), 1.)), color.a));
  }`;

const FILL = /* glsl */ `
  uniform vec4 u_color;
  void main() { fragColor = premultiply(decode(u_color)); }`;

/**
 * Where a frame is blended.
 *
 * A canvas blends its sRGB bytes as they are, which suits gamma mode. Linear mode blends in an sRGB texture instead,
 * which the GPU decodes and encodes around each blend, and copies that to the canvas at the end.
 */
export class Surface {
  readonly #gl: WebGL2RenderingContext;
  readonly #layer: Target | null;
  readonly #fill: Pass;
  readonly #toLinear: Pass;
  readonly #toSrgb: Pass;
  readonly #backdrop: WebGLTexture;
  width = 0;
  height = 0;

  constructor(gl: WebGL2RenderingContext, space: ColorSpace) {
    this.#gl = gl;
    this.#layer = space === "linear" ? new Target(gl, gl.SRGB8_ALPHA8) : null;
    this.#fill = new Pass(gl, space, FILL);
    this.#toLinear = new Pass(gl, space, convert("toLinear"));
    this.#toSrgb = new Pass(gl, space, convert("toSrgb"));
    this.#backdrop = gl.createTexture();
  }

  /** Starts a frame at the canvas's size. */
  begin(background: Background): void {
    [this.width, this.height] = [this.#gl.drawingBufferWidth, this.#gl.drawingBufferHeight];
    this.#layer?.resize(this.width, this.height);
    if (background !== "keep") {
      this.write();
      this.#cover(this.#fill, background);
    } else if (this.#layer) {
      this.#copyCanvas();
      this.write();
      this.#cover(this.#toLinear);
    }
  }

  /** Makes it what is drawn into. */
  write(): void {
    if (this.#layer) this.#layer.write();
    else this.#writeCanvas();
  }

  /** Ends the frame, with the picture on the canvas. */
  end(): void {
    this.#writeCanvas();
    if (!this.#layer) return;
    this.#layer.read();
    this.#cover(this.#toSrgb);
  }

  destroy(): void {
    for (const owned of [this.#layer, this.#fill, this.#toLinear, this.#toSrgb]) owned?.destroy();
    this.#gl.deleteTexture(this.#backdrop);
  }

  #writeCanvas(): void {
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, null);
    this.#gl.viewport(0, 0, this.width, this.height);
  }

  /** Additive, multiply and screen slots need the caller's picture beneath them, so it goes into the layer. */
  #copyCanvas(): void {
    const gl = this.#gl;
    this.#writeCanvas();
    gl.bindTexture(gl.TEXTURE_2D, this.#backdrop);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    const format = gl.getContextAttributes()?.alpha ? gl.RGBA : gl.RGB;
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, format, 0, 0, this.width, this.height, 0);
  }

  #cover(pass: Pass, color: Rgba = [0, 0, 0, 0]): void {
    this.#gl.blendFuncSeparate(...REPLACE);
    pass.run(this, [0, 0, this.width, this.height], { u_color: color });
  }
}
