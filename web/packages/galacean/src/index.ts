// Importing this registers the loaders with Galacean, so import it before creating an engine.

import { Loader, resourceLoader } from "@galacean/engine";
import { IMAGE_TYPE, ImageLoader } from "./image-loader.js";
import { SpineLoader } from "./loader.js";
import { SpineAnimationRenderer } from "./renderer.js";
import "./runtimes.js";

resourceLoader("Spine", ["skel"], false)(SpineLoader);
resourceLoader(IMAGE_TYPE, [])(ImageLoader);
Loader.registerClass("SpineAnimationRenderer", SpineAnimationRenderer);

export { AnimationState, BlendMode, Inherit, MixBlend, MixCurve, TrackEntry } from "@rachis/core";
export { SpineBone, SpineSkeleton, SpineSkin, SpineSlot } from "@rachis/core";
export type { AnimationStateListener, Bounds, Measured, PhysicsCapability, SpineEvent } from "@rachis/core";
export type { SpineLoadParams } from "./loader.js";
export { SpineMaterial } from "./material.js";
export { SpineAnimationRenderer } from "./renderer.js";
export { SpineResource } from "./resource.js";
export { useSpineBlending } from "./shader.js";
export { Signal } from "./signal.js";
