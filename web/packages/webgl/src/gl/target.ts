/** A texture to draw into, and to read texel by texel afterwards. */
export class Target {
  readonly #gl: WebGL2RenderingContext;
  readonly #format: number;
  readonly #framebuffer: WebGLFramebuffer;
  #texture: WebGLTexture | null = null;
  width = 0;
  height = 0;

  /** `format` is a sized internal format, such as `gl.RGBA8`. */
  constructor(gl: WebGL2RenderingContext, format: number) {
    this.#gl = gl;
    this.#format = format;
    this.#framebuffer = gl.createFramebuffer();
  }

  /** Its contents are lost if the size differs from before. */
  resize(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    const gl = this.#gl;
    [this.width, this.height] = [width, height];
    gl.deleteTexture(this.#texture);
    this.#texture = gl.createTexture();
    this.read();
    gl.texStorage2D(gl.TEXTURE_2D, 1, this.#format, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#texture, 0);
  }

  /** Makes it what is drawn into. */
  write(): void {
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, this.#framebuffer);
    this.#gl.viewport(0, 0, this.width, this.height);
  }

  /** Makes it the current texture. */
  read(): void {
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, this.#texture);
  }

  destroy(): void {
    this.#gl.deleteFramebuffer(this.#framebuffer);
    this.#gl.deleteTexture(this.#texture);
  }
}
