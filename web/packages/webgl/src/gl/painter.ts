import type { SpineTexture } from "@rachis/core";
import type { BlendFactors } from "./blend.js";
import { Mesh, type Streams } from "./mesh.js";
import { Outliner, type Stroke } from "./outliner.js";
import { projection } from "./pass.js";
import { Program, type UniformValue } from "./program.js";
import { type ColorSpace, artShaders } from "./shaders.js";
import { type Cell, packSheets } from "./shelves.js";
import { type Background, Surface } from "./surface.js";
import { Textures } from "./textures.js";

/** How triangles are shaded. What is left out is the built-in behaviour. */
export interface Shading {
  readonly vertex?: string;
  readonly fragment?: string;
  readonly uniforms?: Readonly<Record<string, UniformValue>>;
  readonly textures?: Readonly<Record<string, SpineTexture>>;
  readonly blend?: BlendFactors | null;
}

/** One draw call: the indices from `start` up to `end` of one of the frame's meshes. */
export interface Call {
  readonly mesh: number;
  readonly start: number;
  readonly end: number;
  readonly texture: SpineTexture;
  readonly shading: Shading;
  readonly blend: BlendFactors;
}

/** Calls that share an outline, which is drawn beneath them. */
export interface Outlined extends Stroke {
  readonly calls: readonly Call[];
}

/** Everything to draw, from back to front. */
export interface Frame {
  readonly meshes: readonly Streams[];
  readonly steps: readonly (Call | Outlined)[];
}

/** The side of a sheet of silhouettes, in pixels: the largest texture that WebGL2 promises. */
const SHEET_SIDE = 2048;

/** Draws frames. It owns every GPU object, so a new painter is all that a restored context needs. */
export class Painter {
  readonly #gl: WebGL2RenderingContext;
  readonly #space: ColorSpace;
  readonly #surface: Surface;
  readonly #textures: Textures;
  readonly #meshes: Mesh[] = [];
  /** By vertex source, then by fragment source, so that copies of a material share a program. */
  readonly #programs = new Map<string | undefined, Map<string | undefined, Program>>();
  #outliner?: Outliner;

  constructor(gl: WebGL2RenderingContext, space: ColorSpace, mipmaps: boolean) {
    this.#gl = gl;
    this.#space = space;
    this.#surface = new Surface(gl, space);
    this.#textures = new Textures(gl, space, mipmaps);
  }

  paint({ meshes, steps }: Frame, background: Background): void {
    this.#takeOverState();
    meshes.forEach((streams, index) => (this.#meshes[index] ??= new Mesh(this.#gl)).upload(streams));
    try {
      this.#surface.begin(background);
      this.#paintSteps(steps);
      this.#surface.end();
    } finally {
      this.#unbind();
    }
  }

  destroy(): void {
    const programs = [...this.#programs.values()].flatMap((byFragment) => [...byFragment.values()]);
    for (const owned of [this.#surface, this.#textures, this.#outliner, ...this.#meshes, ...programs]) owned?.destroy();
  }

  #paintSteps(steps: Frame["steps"]): void {
    const surface = this.#surface;
    const toSurface = projection(surface);
    const outlined = steps.filter((step) => "calls" in step);
    const sheets = packSheets(outlined, SHEET_SIDE);
    let prepared: Cell<Outlined>[] = [];
    for (const step of steps) {
      if (!("calls" in step)) {
        this.#draw([step], toSurface);
        continue;
      }
      const outliner = (this.#outliner ??= new Outliner(this.#gl, this.#space));
      if (prepared.length === 0) {
        prepared = sheets.shift()!;
        outliner.prepare(prepared, ({ calls }, toSheet) => this.#draw(calls, toSheet));
        surface.write();
      }
      outliner.draw(prepared.shift()!, surface);
      this.#draw(step.calls, toSurface);
    }
  }

  #draw(calls: readonly Call[], u_projection: number[]): void {
    for (const { mesh, start, end, texture, shading, blend } of calls) {
      const uniforms: Record<string, UniformValue> = { ...shading.uniforms, u_projection, u_blendFactors: blend };
      let unit = 0;
      for (const name in shading.textures) this.#textures.bind(shading.textures[name], (uniforms[name] = ++unit));
      // Last, so that unit 0 is left active.
      this.#textures.bind(texture, 0);
      this.#program(shading).use(uniforms);
      this.#gl.blendFuncSeparate(...(shading.blend ?? blend));
      this.#meshes[mesh].draw(start, end);
    }
  }

  #program({ vertex, fragment }: Shading): Program {
    let byFragment = this.#programs.get(vertex);
    if (!byFragment) this.#programs.set(vertex, (byFragment = new Map()));
    let program = byFragment.get(fragment);
    if (!program)
      byFragment.set(fragment, (program = new Program(this.#gl, ...artShaders(this.#space, vertex, fragment))));
    return program;
  }

  /** The context may be the caller's, so nothing about its state is assumed. */
  #takeOverState(): void {
    const gl = this.#gl;
    const tests = [gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.CULL_FACE, gl.RASTERIZER_DISCARD];
    for (const capability of [...tests, gl.DITHER, gl.SAMPLE_ALPHA_TO_COVERAGE]) gl.disable(capability);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.colorMask(true, true, true, true);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindSampler(0, null);
  }

  /** Keeps the caller's later commands from changing our objects. */
  #unbind(): void {
    const gl = this.#gl;
    gl.disable(gl.SCISSOR_TEST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.useProgram(null);
    gl.bindVertexArray(null);
    gl.bindBuffer(gl.ARRAY_BUFFER, null);
    gl.bindTexture(gl.TEXTURE_2D, null);
  }
}
