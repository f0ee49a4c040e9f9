import type { Module } from "../wasm/module.js";
import { type Bounds, boundsNumbers, readBounds } from "./bounds.js";

const FIT_MODES = ["contain", "cover", "width", "height", "authored"] as const;

/** A rectangle in the parent's space, and how art is to sit in it. Where a number is taken instead, it is a square. */
export interface Frame {
  width?: number;
  height?: number;
  /** Its centre: by default the origin. */
  x?: number;
  y?: number;
  /** Which sides decide the scale: by default the art is contained. `"authored"` needs no size, and only aligns. */
  mode?: (typeof FIT_MODES)[number];
  /** 0 puts the art against the side with the least coordinate, 1 against the other. By default 0.5. */
  alignX?: number;
  alignY?: number;
  /** Kept free on every side. */
  padding?: number;
  flipX?: boolean;
  /** Mirrors top to bottom, as y-up art needs in a y-down frame. */
  flipY?: boolean;
}

/** A band of colour around the whole silhouette. Renderers draw it. */
export interface Outline {
  /** As a share of the mean of the art's width and height. By default {@link OUTLINE_WIDTH}. */
  relativeWidth?: number;
  /** Straight-alpha sRGB, from 0 to 1. By default white. */
  color?: readonly [number, number, number, number];
}

export const OUTLINE_WIDTH = 0.025;

/** Where art goes in its parent's space: a point of the art lands at point x scale + (x, y). */
export interface Placement {
  /** The same size on both axes, and negative where flipped. */
  readonly scaleX: number;
  readonly scaleY: number;
  readonly x: number;
  readonly y: number;
  /** The same, as `SpineGeometry.append` takes it. */
  readonly transform: readonly number[];
  /** The rectangle that the art takes in the parent's space; null if it has no bounds. */
  readonly touchArea: Bounds | null;
  /** The outline's width in the parent's space, and in the art's own; 0 without one. */
  readonly outlineWidth: number;
  readonly localOutlineWidth: number;
}

/** What a shader needs to outline one frame of a sprite sheet. */
export interface SpriteOutline {
  /** In the sprite's space. */
  readonly width: number;
  /** That width along the texture's u and v. */
  readonly uvWidth: readonly [number, number];
  /** The quad to draw, in the sprite's space: the sprite with room for the outline. */
  readonly quad: Bounds;
  /** The UVs that it spans. A sample outside the frame's own must count as transparent, or a neighbour would show. */
  readonly quadUvs: Bounds;
}

/** @internal */
export function fit(module: Module, art: Bounds | null, frame: Frame | number, outline?: Outline | null): Placement {
  const relativeWidth = outline ? (outline.relativeWidth ?? OUTLINE_WIDTH) : 0;
  const numbers = frameNumbers(typeof frame === "number" ? { width: frame, height: frame } : frame);
  const reply = module.call("fit", art && boundsNumbers(art), numbers, relativeWidth);
  const [scaleX, scaleY, x, y, outlineWidth, localOutlineWidth] = reply.numbers();
  const transform = [scaleX, 0, 0, scaleY, x, y];
  return { scaleX, scaleY, x, y, transform, touchArea: readBounds(reply), outlineWidth, localOutlineWidth };
}

function frameNumbers(frame: Frame): number[] {
  const { width = 0, height = 0, x = 0, y = 0, alignX = 0.5, alignY = 0.5, padding = 0 } = frame;
  const { mode = "contain", flipX = false, flipY = false } = frame;
  return [width, height, x, y, alignX, alignY, padding, FIT_MODES.indexOf(mode), +flipX, +flipY];
}

/** @internal */
export function outlineSprite(
  module: Module,
  sprite: number[],
  uvs: number[],
  rotated: boolean,
  { relativeWidth = OUTLINE_WIDTH }: Outline,
): SpriteOutline {
  const reply = module.call("sprite_outline", sprite, uvs, rotated, relativeWidth);
  const [width, u, v] = reply.numbers();
  return { width, uvWidth: [u, v], quad: readBounds(reply)!, quadUvs: readBounds(reply)! };
}
