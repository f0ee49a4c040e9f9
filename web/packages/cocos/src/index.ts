/// <reference types="@cocos/creator-types/engine" />
// Type-checked against Cocos Creator 3.8's declarations and tested against a mock. It has not been run in the editor.

export { type Bounds, type Frame, GeometryRuntime, type Outline } from "@rachis/core/measure";
export { type ArtParts, FittedArt, type Fitting, type ShowOptions, type SkeletonOptions } from "./fitted-art.js";
export type { Layout } from "./layout.js";
export { type SkeletonMeasure, measureSkeleton, readDrawnBounds } from "./measure.js";
export { trimFrame } from "./trim.js";
