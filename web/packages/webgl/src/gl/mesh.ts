/** Triangles as one array per vertex attribute. Positions are in pixels from the bottom left of the canvas. */
export interface Streams {
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  readonly light: Uint8Array;
  readonly dark: Uint8Array;
  readonly indices: Uint32Array;
}

/** Streams on the GPU, replaced every frame. */
export class Mesh {
  readonly #gl: WebGL2RenderingContext;
  readonly #vertexArray: WebGLVertexArrayObject;
  /** One for each attribute, then the indices. */
  readonly #buffers: WebGLBuffer[];

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    this.#buffers = [2, 2, 4, 4].map((size, location) => {
      const buffer = gl.createBuffer();
      const isColor = size === 4;
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, isColor ? gl.UNSIGNED_BYTE : gl.FLOAT, isColor, 0, 0);
      return buffer;
    });
    const indices = gl.createBuffer();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    this.#buffers.push(indices);
    gl.bindVertexArray(null);
  }

  upload({ positions, uvs, light, dark, indices }: Streams): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    // New storage each time spares the driver a wait for the frame that still reads the old.
    [positions, uvs, light, dark].forEach((stream, location) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[location]);
      gl.bufferData(gl.ARRAY_BUFFER, stream, gl.STREAM_DRAW);
    });
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW);
  }

  /** Draws the indices from `start` up to `end`. */
  draw(start: number, end: number): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    gl.drawElements(gl.TRIANGLES, end - start, gl.UNSIGNED_INT, start * Uint32Array.BYTES_PER_ELEMENT);
  }

  destroy(): void {
    this.#gl.deleteVertexArray(this.#vertexArray);
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
  }
}
