// The only code that measures a Cocos skeleton, or knows the engine's private buffers. It keeps no state.

import type { Bounds, GeometryRuntime, Measured, SpineResource } from "@rachis/core/measure";
import { type sp, warn } from "cc";
import { boxOf } from "./layout.js";

/** For an engine that does not tell: a position, a UV and a colour, all as floats. */
const FLOATS_PER_VERTEX = 9;

/** Bounds in skeleton space, and what gave them. */
export interface SkeletonMeasure {
  /** Null if nothing shows, or the export cannot be read. */
  readonly bounds: Bounds | null;
  readonly source: Measured["source"] | null;
  /** The skin to wear for these bounds to hold; null if there is none to name. */
  readonly skin: string | null;
}

/**
 * Measures an export at once, from its own bytes, so neither what is playing nor what was last drawn can matter.
 * It tries the setup pose and then the animation: in the skin given, or else in the first that shows something.
 *
 * An export that no backend reads gives a warning and no bounds. A wrong skin or animation name throws.
 */
export function measureSkeleton(
  runtime: GeometryRuntime,
  data: sp.SkeletonData,
  { skin, animation }: { skin?: string; animation?: string } = {},
): SkeletonMeasure {
  const resource = parse(runtime, data);
  if (!resource) return { bounds: null, source: null, skin: skin ?? null };
  const instance = resource.instantiate();
  try {
    const measured = instance.measure({ skin, animation });
    const worn = measured?.skin ?? resource.skeletonData.findSkin(skin ?? "default");
    return { bounds: measured?.bounds ?? null, source: measured?.source ?? null, skin: worn?.name ?? null };
  } finally {
    instance.destroy();
    resource.destroy();
  }
}

function parse(runtime: GeometryRuntime, data: sp.SkeletonData): SpineResource | null {
  try {
    const skeleton = data.skeletonJsonStr || new Uint8Array(data._nativeAsset);
    return runtime.parseGeometryOnly({ skeleton, atlas: data.atlasText, scale: data.scale });
  } catch (error) {
    warn(`cannot measure the skeleton "${data.name}": ${error instanceof Error ? error.message : error}`);
    return null;
  }
}

/** The bounds of the vertices that the engine last drew. They are this skeleton's only a frame after it was set. */
export function readDrawnBounds(skeleton: sp.Skeleton): Bounds | null {
  const bytes: Uint8Array | undefined = skeleton._vBuffer ?? skeleton._model?.vData;
  if (!bytes?.byteLength) return null;
  const floats = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength >> 2);
  const stride = skeleton.renderData?.floatStride || FLOATS_PER_VERTEX;
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at + stride <= floats.length; at += stride) {
    [left, right] = [Math.min(left, floats[at]), Math.max(right, floats[at])];
    [bottom, top] = [Math.min(bottom, floats[at + 1]), Math.max(top, floats[at + 1])];
  }
  return ifNotEmpty({ x: left, y: bottom, width: right - left, height: top - bottom });
}

/** Returns those buffers to how a new component has them: a skeleton that draws nothing would leave the last one's. */
export function forgetDrawn(skeleton: sp.Skeleton): void {
  skeleton._vBuffer = null;
  skeleton._vLength = 0;
  skeleton._model = undefined;
}

/** The box that the engine took from the export's header. It is padded and often stale. */
export function readHeaderBounds(skeleton: sp.Skeleton): Bounds | null {
  return ifNotEmpty(boxOf(skeleton.node));
}

function ifNotEmpty(bounds: Bounds): Bounds | null {
  const { width, height } = bounds;
  return width > 0 && height > 0 && Number.isFinite(width + height) ? bounds : null;
}
