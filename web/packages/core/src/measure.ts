// Everything that needs no canvas and no images: for Node, and for use beside any engine.

export type { SpineBackend } from "./backend.js";
export type { BoneData, ConstraintData, EventData, SkeletonData, SlotData, SpineAnimation } from "./data.js";
export { type Bounds, contains } from "./fit/bounds.js";
export type { HitTest, MeasureOptions, Measured } from "./fit/measure.js";
export { type Frame, OUTLINE_WIDTH, type Outline, type Placement, type SpriteOutline } from "./fit/placement.js";
export { type FitOptions, FittedSpine, SpinePool } from "./fit/pool.js";
export { type Batch, type Marker, type Part, SpineGeometry, type Transform } from "./geometry.js";
export { GeometryRuntime, type GeometryRuntimeOptions } from "./geometry-runtime.js";
export type { Fetcher, PageSource, SpineFiles, SpineSource } from "./loading/source.js";
export { BlendFactor, type BlendFactors, BlendMode, type Material, StandardMaterial } from "./material.js";
export { type AnimationStateListener, MixBlend, MixCurve, type SpineEvent, TrackEntry } from "./playback/entry.js";
export { AnimationState } from "./playback/state.js";
export { AnimationStateData } from "./playback/state-data.js";
export { Inherit, type Point, SpineBone } from "./pose/bone.js";
export { SpineColor } from "./pose/color.js";
export {
  IkConstraint,
  PathConstraint,
  PhysicsConstraint,
  Slider,
  SpineConstraint,
  TransformConstraint,
} from "./pose/constraint.js";
export type { PhysicsCapability, SpinePhysics } from "./pose/physics.js";
export { SpineSkeleton } from "./pose/skeleton.js";
export { type SpineAttachment, SpineSlot } from "./pose/slot.js";
export { SpineAnimationRenderer } from "./renderer.js";
export { SpineResource } from "./resource.js";
export { Signal } from "./signal.js";
export { SpineSkin } from "./skin.js";
export { type AtlasPage, type ImageLoader, type PageImage, type Sampling, SpineTexture } from "./texture.js";
