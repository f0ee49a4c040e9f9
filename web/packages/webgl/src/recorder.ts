import { type FittedSpine, type SpineAnimationRenderer, SpineGeometry } from "@rachis/core";
import { MAX_STROKE_WIDTH, type Stroke, reachOf } from "./gl/outliner.js";
import type { Call, Frame } from "./gl/painter.js";
import type { PixelBox } from "./gl/pass.js";
import type { Rgba } from "./gl/surface.js";
import { ShaderMaterial } from "./material.js";
import { Sprite } from "./sprite.js";
import { SpriteGeometry } from "./sprite-geometry.js";
import { type Matrix, type Position, matrixOf, multiply, scaleOf } from "./transform.js";

/** Whatever can be drawn. */
export type Art = SpineAnimationRenderer | FittedSpine | Sprite;

/** Art, and where it stands. */
export interface Placed extends Position {
  art: Art;
  /** An outline of a fixed width, in the units that `scale` enlarges, in place of the one that it was fitted with. */
  outline?: { width: number; color?: Rgba };
}

type Source = SpineGeometry | SpriteGeometry;

/** Neighbours in the draw order that share a source. Outlined art has a run to itself. */
interface Run {
  source: Source;
  start: number;
  end: number;
  firstVertex: number;
  endVertex: number;
  outline?: Omit<Stroke, "box">;
}

const BUILT_IN = {};
const WHITE: Rgba = [1, 1, 1, 1];

/** Turns a list of art into a frame: the triangles in canvas pixels, and as few draw calls as its order allows. */
export class Recorder {
  readonly #sprites = new SpriteGeometry();
  /** One for each backend met, since each has its own memory. */
  readonly #geometries: SpineGeometry[] = [];
  #runs: Run[] = [];

  /** The frame is good until the next call of anything in a backend. */
  record(items: Iterable<Art | Placed>, toPixels: Matrix, canvas: readonly [width: number, height: number]): Frame {
    for (const source of [this.#sprites, ...this.#geometries]) source.clear();
    this.#runs = [];
    for (const item of items) this.#add("art" in item ? item : { art: item }, toPixels);
    this.#endRun();

    const meshes = [...new Set(this.#runs.map((run) => run.source))];
    const steps = this.#runs.flatMap((run): Frame["steps"] => {
      const calls = callsOf(run, meshes.indexOf(run.source));
      if (!run.outline) return calls;
      const box = boxAround(run, reachOf(run.outline.width), canvas);
      return box ? [{ ...run.outline, box, calls }] : [];
    });
    return { meshes, steps };
  }

  destroy(): void {
    for (const geometry of this.#geometries.splice(0)) geometry.destroy();
    this.#sprites.clear();
    this.#runs = [];
  }

  #add(placed: Placed, toPixels: Matrix): void {
    const { art } = placed;
    const fitted = "visible" in art ? art : undefined;
    if (fitted && !fitted.visible) return;
    const toCanvas = multiply(toPixels, matrixOf(placed));
    const transform = fitted?.placement ? multiply(toCanvas, fitted.placement.transform) : toCanvas;
    const width = (placed.outline?.width ?? fitted?.placement?.outlineWidth ?? 0) * scaleOf(toCanvas);
    const color = (placed.outline ?? fitted?.outline)?.color ?? WHITE;
    const outline = width > 0 ? { width: Math.min(width, MAX_STROKE_WIDTH), color } : undefined;
    if (art instanceof Sprite) return this.#join(this.#sprites, outline).append(art, transform);
    const instance = "visible" in art ? art.renderer : art;
    this.#join(this.#geometryFor(instance), outline).append(instance, transform);
  }

  #geometryFor(instance: SpineAnimationRenderer): SpineGeometry {
    const found = this.#geometries.find((geometry) => geometry.accepts(instance));
    return found ?? this.#geometries[this.#geometries.push(new SpineGeometry()) - 1];
  }

  /** Continues the last run if it can, or else starts one. */
  #join<T extends Source>(source: T, outline: Run["outline"]): T {
    const last = this.#runs[this.#runs.length - 1];
    if (last?.source === source && !last.outline && !outline) return source;
    this.#endRun();
    this.#runs.push({
      source,
      outline,
      start: source.indexCount,
      firstVertex: source.vertexCount,
      end: 0,
      endVertex: 0,
    });
    return source;
  }

  #endRun(): void {
    const run = this.#runs[this.#runs.length - 1];
    if (run) [run.end, run.endVertex] = [run.source.indexCount, run.source.vertexCount];
  }
}

/** The parts of the source's batches that lie in a run. */
function callsOf(run: Run, mesh: number): Call[] {
  const calls: Call[] = [];
  for (const { start, count, texture, material, blendFactors: blend } of run.source.batches) {
    if (start >= run.end) break;
    if (start + count <= run.start) continue;
    // A texture that cannot be drawn throws here, before the canvas has changed.
    void texture.image;
    const shading = material instanceof ShaderMaterial ? material : BUILT_IN;
    calls.push({
      mesh,
      start: Math.max(start, run.start),
      end: Math.min(start + count, run.end),
      texture,
      shading,
      blend,
    });
  }
  return calls;
}

/** The run's box with a margin, cut down to what can affect the canvas. Null if nothing can. */
function boxAround(
  { source, firstVertex, endVertex }: Run,
  margin: number,
  canvas: readonly number[],
): PixelBox | null {
  const { positions } = source;
  const [[x, width], [y, height]] = canvas.map((side, axis) => {
    let [least, most] = [Infinity, -Infinity];
    for (let vertex = firstVertex; vertex < endVertex; vertex++) {
      least = Math.min(least, positions[2 * vertex + axis]);
      most = Math.max(most, positions[2 * vertex + axis]);
    }
    const start = Math.max(Math.floor(least), 0) - margin;
    return [start, Math.min(Math.ceil(most), side) + margin - start];
  });
  return width > margin && height > margin ? [x, y, width, height] : null;
}
