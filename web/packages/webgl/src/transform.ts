/** `[a, b, c, d, x, y]`, as a 2D canvas has it. */
export type Matrix = readonly number[];

/** Where something stands in the view. It is scaled, then rotated, then moved. */
export interface Position {
  x?: number;
  y?: number;
  /** One factor, or one each for x and y. */
  scale?: number | readonly [number, number];
  /** In degrees, anticlockwise. */
  rotation?: number;
}

export function matrixOf({ x = 0, y = 0, scale = 1, rotation = 0 }: Position): Matrix {
  const [scaleX, scaleY] = typeof scale === "number" ? [scale, scale] : scale;
  const radians = (rotation * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y];
}

/** The matrix that applies `inner`, then `outer`. */
export function multiply([a, b, c, d, x, y]: Matrix, inner: Matrix): Matrix {
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    a * inner[4] + c * inner[5] + x,
    b * inner[4] + d * inner[5] + y,
  ];
}

/** How much it enlarges lengths, on average over directions. */
export function scaleOf([a, b, c, d]: Matrix): number {
  return Math.sqrt(Math.abs(a * d - b * c));
}
