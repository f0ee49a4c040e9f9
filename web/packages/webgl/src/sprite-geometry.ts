import type { Batch, Bounds } from "@rachis/core";
import { OVER } from "./gl/blend.js";
import type { Sprite } from "./sprite.js";
import type { Matrix } from "./transform.js";

/** What the renderer needs of a batch. */
export type SpriteBatch = Pick<Batch, "texture" | "start" | "count"> & {
  material: Sprite["material"];
  blendFactors: typeof OVER;
};

/** A quad's corners, from 0 to 1, to the right and up. */
const CORNERS = [0, 1, 2, 3].map((corner) => [corner & 1, corner >> 1]);
const TRIANGLES = [0, 1, 2, 2, 1, 3];

/** The quads of sprites, laid out as a `SpineGeometry` is. */
export class SpriteGeometry {
  readonly #batches: SpriteBatch[] = [];
  readonly #positions: number[] = [];
  readonly #uvs: number[] = [];
  readonly #light: number[] = [];
  readonly #indices: number[] = [];

  clear(): void {
    for (const list of [this.#batches, this.#positions, this.#uvs, this.#light, this.#indices]) list.length = 0;
  }

  append(sprite: Sprite, [a, b, c, d, left, bottom]: Matrix): void {
    const { bounds, color } = sprite;
    this.#batchFor(sprite).count += TRIANGLES.length;
    for (const corner of TRIANGLES) this.#indices.push(this.vertexCount + corner);
    for (const [right, up] of CORNERS) {
      const [x, y] = [bounds.x + right * bounds.width, bounds.y + up * bounds.height];
      this.#positions.push(a * x + c * y + left, b * x + d * y + bottom);
      this.#uvs.push(...(sprite.rotated ? uvAt(sprite, 1 - up, 1 - right) : uvAt(sprite, right, 1 - up)));
      for (const channel of color) this.#light.push(Math.round(255 * Math.min(Math.max(channel, 0), 1)));
    }
  }

  get vertexCount(): number {
    return this.#positions.length / 2;
  }

  get indexCount(): number {
    return this.#indices.length;
  }

  get positions(): Float32Array {
    return new Float32Array(this.#positions);
  }

  get uvs(): Float32Array {
    return new Float32Array(this.#uvs);
  }

  get light(): Uint8Array {
    return new Uint8Array(this.#light);
  }

  get dark(): Uint8Array {
    return new Uint8Array(this.#light.length);
  }

  get indices(): Uint32Array {
    return new Uint32Array(this.#indices);
  }

  batchesFrom(firstIndex: number): SpriteBatch[] {
    let first = this.#batches.length;
    while (first > 0 && endOf(this.#batches[first - 1]) > firstIndex) first--;
    return this.#batches.slice(first).map((batch) => {
      const start = Math.max(batch.start, firstIndex);
      return { ...batch, start, count: endOf(batch) - start };
    });
  }

  /** It is meant for the last few sprites. */
  boundsFrom(firstVertex: number): Bounds {
    const positions = this.#positions.slice(2 * firstVertex);
    const [xs, ys] = [0, 1].map((axis) => positions.filter((_, at) => at % 2 === axis));
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  }

  #batchFor({ texture, material }: Sprite): SpriteBatch {
    const last = this.#batches[this.#batches.length - 1];
    if (last?.texture === texture && last.material === material) return last;
    const batch = { texture, material, blendFactors: OVER, start: this.indexCount, count: 0 };
    this.#batches.push(batch);
    return batch;
  }
}

function endOf({ start, count }: SpriteBatch): number {
  return start + count;
}

/** The UV of a corner of the region, where `right` and `down` are 0 or 1. */
function uvAt({ region, texture: { page } }: Sprite, right: number, down: number): number[] {
  return [edge(region.x, region.width, page.width, right), edge(region.y, region.height, page.height, down)];
}

/** Inside a sheet, an edge stops at the centre of its last texel, so that filtering never reaches a neighbour. */
function edge(start: number, length: number, side: number, far: number): number {
  const inset = length < side ? 0.5 : 0;
  return (far ? start + length - inset : start + inset) / side;
}
