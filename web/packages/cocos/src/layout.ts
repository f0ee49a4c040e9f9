import type { Bounds, Frame, GeometryRuntime, Outline } from "@rachis/core/measure";
import { type Node, UITransform } from "cc";

/** How art is to appear. */
export interface Look {
  /** What to fit into; a number is a square. Without one, the art keeps its node's authored scale. */
  frame?: Frame | number;
  outline?: Outline;
}

/** Where art goes, in the root's space. */
export interface Layout {
  readonly scaleX: number;
  readonly scaleY: number;
  readonly x: number;
  readonly y: number;
  /** The rectangle that the art takes; null if it has no bounds. */
  readonly touchArea: Bounds | null;
  /** In the art's own space. */
  readonly localOutlineWidth: number;
}

/** The scale that an art node was given in the editor. */
export interface Scale {
  readonly x: number;
  readonly y: number;
}

/** Fits art into a frame. Without a frame, or without bounds, it keeps its authored scale, and is only centred. */
export function layOut(
  runtime: GeometryRuntime,
  art: Bounds | null,
  authored: Scale,
  { frame, outline }: Look,
): Layout {
  if (art && frame !== undefined) return runtime.fit(art, frame, outline);
  const { x, y, touchArea, localOutlineWidth } = runtime.fit(art, { mode: "authored" }, outline);
  const scaled = touchArea && centered(touchArea.width * Math.abs(authored.x), touchArea.height * Math.abs(authored.y));
  const [scaleX, scaleY] = [authored.x, authored.y];
  return { scaleX, scaleY, x: x * scaleX, y: y * scaleY, touchArea: scaled, localOutlineWidth };
}

/** A rectangle around the origin. */
export function centered(width: number, height: number): Bounds {
  return { x: -width / 2, y: -height / 2, width, height };
}

/** The rectangle that a node's `UITransform` covers, in the node's space. */
export function boxOf(node: Node): Bounds {
  const { width, height, anchorX, anchorY } = node.getComponent(UITransform)!;
  return { x: -anchorX * width, y: -anchorY * height, width, height };
}

/** Makes it cover another. The node does not move. */
export function setBox(node: Node, { x, y, width, height }: Bounds): void {
  const transform = node.getComponent(UITransform)!;
  transform.setContentSize(width, height);
  if (width > 0 && height > 0) transform.setAnchorPoint(-x / width, -y / height);
}
