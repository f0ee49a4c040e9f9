import { OVER, REPLACE } from "./blend.js";
import { COLUMNS, ROWS } from "./outline-shaders.js";
import { Pass, type PixelBox, projection } from "./pass.js";
import type { ColorSpace } from "./shaders.js";
import type { Cell } from "./shelves.js";
import type { Rgba, Surface } from "./surface.js";
import { Target } from "./target.js";

/** An outline as the GPU draws it. */
export interface Stroke {
  /** How far it reaches beyond the silhouette, in pixels, up to {@link MAX_STROKE_WIDTH}. */
  readonly width: number;
  readonly color: Rgba;
  /** Covers the art and the outline. */
  readonly box: PixelBox;
}

/** The whole part of a distance is stored in a byte. */
export const MAX_STROKE_WIDTH = 250;

/** How many pixels away the contour can be and still colour a pixel. */
export function reachOf(width: number): number {
  return Math.ceil(width) + 1;
}

/** Sheets grow in steps of this many pixels, so that moving art does not resize them every frame. */
const SHEET_STEP = 256;

/**
 * Draws outlines around whole silhouettes: everything drawn at half alpha or more.
 *
 * The distance to the contour is found along rows and then along columns, so a pixel's cost grows with the width and
 * not with its square. Silhouettes share one sheet, because changing the target is slow on phones.
 */
export class Outliner {
  readonly #gl: WebGL2RenderingContext;
  readonly #silhouettes: Target;
  readonly #rowDistances: Target;
  readonly #rows: Pass;
  readonly #columns: Pass;

  constructor(gl: WebGL2RenderingContext, space: ColorSpace) {
    this.#gl = gl;
    this.#silhouettes = new Target(gl, gl.RGBA8);
    this.#rowDistances = new Target(gl, gl.RGBA8);
    this.#rows = new Pass(gl, space, ROWS);
    this.#columns = new Pass(gl, space, COLUMNS);
  }

  /** Prepares the outlines of one sheet. `drawArt` draws a cell's art with the projection that it is given. */
  prepare<T extends Stroke>(cells: readonly Cell<T>[], drawArt: (stroke: T, projection: number[]) => void): void {
    const gl = this.#gl;
    const sheet = this.#silhouettes;
    this.#makeRoom(cells);
    sheet.write();
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    // Art that runs off the canvas is larger than its cell.
    gl.enable(gl.SCISSOR_TEST);
    for (const { item, place } of cells) {
      gl.scissor(...place);
      drawArt(item, projection(sheet, place[0] - item.box[0], place[1] - item.box[1]));
    }
    gl.disable(gl.SCISSOR_TEST);
    this.#rowDistances.write();
    sheet.read();
    gl.blendFuncSeparate(...REPLACE);
    for (const { item, place } of cells) this.#rows.run(sheet, place, { u_cell: place, u_reach: reachOf(item.width) });
  }

  /** Draws a prepared outline on the surface. */
  draw({ item: { width, color, box }, place }: Cell<Stroke>, surface: Surface): void {
    this.#rowDistances.read();
    this.#gl.blendFuncSeparate(...OVER);
    this.#columns.run(surface, box, {
      u_cell: place,
      u_toCell: [place[0] - box[0], place[1] - box[1]],
      u_reach: reachOf(width),
      u_width: width,
      u_color: color,
    });
  }

  destroy(): void {
    for (const owned of [this.#silhouettes, this.#rowDistances, this.#rows, this.#columns]) owned.destroy();
  }

  #makeRoom(cells: readonly Cell<Stroke>[]): void {
    const side = (axis: number, now: number) => {
      const needed = cells.reduce((most, { place }) => Math.max(most, place[axis] + place[axis + 2]), now);
      return Math.ceil(needed / SHEET_STEP) * SHEET_STEP;
    };
    const [width, height] = [side(0, this.#silhouettes.width), side(1, this.#silhouettes.height)];
    this.#silhouettes.resize(width, height);
    this.#rowDistances.resize(width, height);
  }
}
