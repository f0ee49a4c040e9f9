import type { Reply } from "../wasm/reply.js";

/** An upright rectangle. Those that rachis returns have a finite width and height above zero. */
export interface Bounds {
  /** The corner with the least x and y. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Whether a point lies inside or on the edge. */
export function contains({ x, y, width, height }: Bounds, pointX: number, pointY: number): boolean {
  return pointX >= x && pointX <= x + width && pointY >= y && pointY <= y + height;
}

/** @internal */
export function readBounds(reply: Reply): Bounds | null {
  const bounds = { x: reply.number(), y: reply.number(), width: reply.number(), height: reply.number() };
  return bounds.width ? bounds : null;
}

/** @internal */
export function boundsNumbers({ x, y, width, height }: Bounds): number[] {
  return [x, y, width, height];
}
