import { type Batch, type Bounds, type FittedSpine, type SpineAnimationRenderer, SpineGeometry } from "@rachis/core";
import { MAX_STROKE_WIDTH, type Stroke, reachOf } from "./gl/outliner.js";
import type { Call, Frame, Outlined } from "./gl/painter.js";
import type { PixelBox } from "./gl/pass.js";
import type { Rgba } from "./gl/surface.js";
import { ShaderMaterial } from "./material.js";
import { Sprite } from "./sprite.js";
import { type SpriteBatch, SpriteGeometry } from "./sprite-geometry.js";
import { type Matrix, type Position, matrixOf, multiply, scaleOf } from "./transform.js";

/** Whatever can be drawn. */
export type Art = SpineAnimationRenderer | FittedSpine | Sprite;

/** Art, and where it stands. */
export interface Placed extends Position {
  art: Art;
  /** An outline of a fixed width, in the units that `scale` enlarges, in place of the one that it was fitted with. */
  outline?: { width: number; color?: Rgba };
}

type Size = readonly [width: number, height: number];
type Source = SpineGeometry | SpriteGeometry;

/** Neighbours in the draw order that share a source. Outlined art has a run to itself. */
interface Run {
  source: Source;
  firstIndex: number;
  firstVertex: number;
  outline?: Omit<Stroke, "box">;
}

const BUILT_IN = {};
const WHITE: Rgba = [1, 1, 1, 1];

/** Turns a list of art into a frame: the triangles in canvas pixels, and as few draw calls as its order allows. */
export class Recorder {
  readonly #sprites = new SpriteGeometry();
  /** One for each backend met, since each has its own memory. */
  readonly #geometries: SpineGeometry[] = [];
  /** The frame so far, and the run that is not in it yet. */
  #meshes: Source[] = [];
  #steps: (Call | Outlined)[] = [];
  #run?: Run;
  #canvas: Size = [0, 0];

  /** The frame is good until the next call of anything in a backend. */
  record(items: Iterable<Art | Placed>, toPixels: Matrix, canvas: Size): Frame {
    for (const source of [this.#sprites, ...this.#geometries]) source.clear();
    this.#forgetFrame();
    this.#canvas = canvas;
    for (const item of items) this.#add("art" in item ? item : { art: item }, toPixels);
    this.#endRun();
    return { meshes: this.#meshes, steps: this.#steps };
  }

  destroy(): void {
    for (const geometry of this.#geometries.splice(0)) geometry.destroy();
    this.#sprites.clear();
    this.#forgetFrame();
  }

  #forgetFrame(): void {
    this.#meshes = [];
    this.#steps = [];
    this.#run = undefined;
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
    if (this.#run?.source === source && !this.#run.outline && !outline) return source;
    this.#endRun();
    this.#run = { source, outline, firstIndex: source.indexCount, firstVertex: source.vertexCount };
    if (!this.#meshes.includes(source)) this.#meshes.push(source);
    return source;
  }

  #endRun(): void {
    if (!this.#run) return;
    const { source, outline, firstIndex, firstVertex } = this.#run;
    const mesh = this.#meshes.indexOf(source);
    const calls = source.batchesFrom(firstIndex).map((batch) => callOf(batch, mesh));
    if (!outline) return calls.forEach((call) => this.#steps.push(call));
    const box = boxAround(source.boundsFrom(firstVertex), reachOf(outline.width), this.#canvas);
    if (box) this.#steps.push({ width: outline.width, color: outline.color, box, calls });
  }
}

function callOf({ start, count, texture, material, blendFactors }: Batch | SpriteBatch, mesh: number): Call {
  // A texture that cannot be drawn throws here, before the canvas has changed.
  void texture.image;
  const shading = material instanceof ShaderMaterial ? material : BUILT_IN;
  return { mesh, start, end: start + count, texture, shading, blend: blendFactors };
}

/** The bounds with a margin, cut down to what can affect the canvas. Null if nothing can. */
function boxAround(bounds: Bounds | null, margin: number, canvas: Size): PixelBox | null {
  if (!bounds) return null;
  const x = Math.max(Math.floor(bounds.x), 0) - margin;
  const y = Math.max(Math.floor(bounds.y), 0) - margin;
  const width = Math.min(Math.ceil(bounds.x + bounds.width), canvas[0]) + margin - x;
  const height = Math.min(Math.ceil(bounds.y + bounds.height), canvas[1]) + margin - y;
  return width > margin && height > margin ? [x, y, width, height] : null;
}
