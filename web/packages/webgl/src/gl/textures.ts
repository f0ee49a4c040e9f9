import type { Sampling, SpineTexture } from "@rachis/core";
import type { ColorSpace } from "./shaders.js";

/** The GPU's copies of textures. Each is made when it is first drawn, and freed with its texture. */
export class Textures {
  readonly #gl: WebGL2RenderingContext;
  readonly #format: number;
  readonly #mipmaps: boolean;
  readonly #copies = new Map<SpineTexture, WebGLTexture>();

  /** With `mipmaps`, every texture gets them, whatever its page says. */
  constructor(gl: WebGL2RenderingContext, space: ColorSpace, mipmaps: boolean) {
    this.#gl = gl;
    this.#format = space === "linear" ? gl.SRGB8_ALPHA8 : gl.RGBA8;
    this.#mipmaps = mipmaps;
  }

  /** Binds a texture to a unit, and leaves that unit active. */
  bind(texture: SpineTexture, unit: number): void {
    const gl = this.#gl;
    const copy = this.#copies.get(texture);
    gl.activeTexture(gl.TEXTURE0 + unit);
    if (unit > 0) gl.bindSampler(unit, null);
    if (copy) gl.bindTexture(gl.TEXTURE_2D, copy);
    else this.#upload(texture);
  }

  destroy(): void {
    for (const texture of this.#copies.keys()) this.#free(texture);
  }

  readonly #free = (texture: SpineTexture): void => {
    this.#gl.deleteTexture(this.#copies.get(texture) ?? null);
    this.#copies.delete(texture);
    texture.onDestroy.off(this.#free);
  };

  #upload(texture: SpineTexture): void {
    const gl = this.#gl;
    const { image, page } = texture;
    const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    if (Math.max(image.width, image.height) > limit && !gl.isContextLost()) {
      throw new Error(`page "${page.name}" is ${image.width}x${image.height} pixels, but this GPU's limit is ${limit}`);
    }
    const copy = gl.createTexture();
    this.#copies.set(texture, copy);
    texture.onDestroy.on(this.#free);
    gl.bindTexture(gl.TEXTURE_2D, copy);
    unpackAsIs(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, this.#format, gl.RGBA, gl.UNSIGNED_BYTE, image as TexImageSource);

    const mipmapFilter = page.mipmapFilter ?? (this.#mipmaps ? "linear" : null);
    if (mipmapFilter) gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter(gl, page.minFilter, mipmapFilter));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter(gl, page.magFilter, null));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, page.repeatU ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, page.repeatV ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  }
}

/** Turns off everything that would change pixels on their way to the GPU. */
function unpackAsIs(gl: WebGL2RenderingContext): void {
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  const conversions = [
    gl.UNPACK_FLIP_Y_WEBGL,
    gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
    gl.UNPACK_COLORSPACE_CONVERSION_WEBGL,
  ];
  const crops = [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_PIXELS, gl.UNPACK_SKIP_ROWS];
  for (const setting of [...conversions, ...crops]) gl.pixelStorei(setting, 0);
}

/** WebGL numbers its filters with one bit for each choice. */
function filter(gl: WebGL2RenderingContext, texel: Sampling, mipmap: Sampling | null): number {
  const base = mipmap ? gl.NEAREST_MIPMAP_NEAREST + (mipmap === "linear" ? 2 : 0) : gl.NEAREST;
  return base + (texel === "linear" ? 1 : 0);
}
