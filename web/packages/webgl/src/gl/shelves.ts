import type { PixelBox } from "./pass.js";

/** An item, and its place on a sheet. */
export interface Cell<T> {
  readonly item: T;
  readonly place: PixelBox;
}

/** Packs boxes in rows on square sheets, keeping their order. A box that is too large enlarges its sheet. */
export function packSheets<T extends { box: PixelBox }>(items: readonly T[], side: number): Cell<T>[][] {
  const sheets: Cell<T>[][] = [];
  let [x, y, top] = [0, 0, 0];
  for (const item of items) {
    const [, , width, height] = item.box;
    if (x + width > side) [x, y] = [0, top];
    if (sheets.length === 0 || y + height > side) {
      sheets.push([]);
      [x, y, top] = [0, 0, 0];
    }
    sheets[sheets.length - 1].push({ item, place: [x, y, width, height] });
    x += width;
    top = Math.max(top, y + height);
  }
  return sheets;
}
