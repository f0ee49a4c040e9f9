// What the workloads ask of a runtime, done with rachis.

import { GeometryRuntime, SpineGeometry, SpinePool } from "@rachis/core/measure";
import { backendFor } from "../backend.mjs";

/** @import { HitTest, SpineAnimationRenderer, SpineResource } from "@rachis/core/measure" */

/** Loads and compiles the runtime. */
export async function start() {
  const runtime = await GeometryRuntime.create({ spine: await backendFor() });
  const [geometry, pool] = [new SpineGeometry(), new SpinePool()];
  return {
    load: (/** @type {import("./rigs.mjs").Rig} */ rig) => runtime.parseGeometryOnly(rig),
    spawn: (/** @type {SpineResource} */ resource) => resource.instantiate(),
    free: (/** @type {SpineResource | SpineAnimationRenderer} */ object) => object.destroy(),
    createSkin: (/** @type {SpineResource} */ resource) => resource.createSkin("outfit"),

    /** Plays a frame, and draws it into memory. */
    frame(/** @type {SpineAnimationRenderer} */ instance, /** @type {number} */ seconds) {
      instance.update(seconds);
      geometry.draw(instance);
      return geometry.batches.length;
    },
    /** The coordinates that the last frame drew. */
    positions: () => geometry.positions,

    /** Calls a listener before and after applying, after a preliminary solve, and at the end of every frame. */
    listen(/** @type {SpineAnimationRenderer} */ instance, /** @type {() => void} */ listener) {
      const { onBeforeApply, onUpdateLocal, onUpdateWorld, onUpdateComplete } = instance;
      for (const signal of [onBeforeApply, onUpdateLocal, onUpdateWorld, onUpdateComplete]) signal.on(listener);
    },
    width: (/** @type {SpineAnimationRenderer} */ instance) => instance.getDrawnBounds()?.width ?? 0,
    /** @type {(instance: SpineAnimationRenderer, x: number, y: number, test: HitTest) => boolean} */
    hit: (instance, x, y, test) => instance.hit(x, y, test) !== null,

    /** Takes an object from a pool, fits it to a square, starts an animation and puts it back. Returns its scale. */
    borrow(/** @type {SpineResource} */ resource, /** @type {string} */ animation) {
      const piece = pool.spawn(resource, 120);
      const { scaleX } = piece.placement;
      piece.renderer.state.setAnimation(0, animation, true);
      pool.recycle(piece);
      return scaleX;
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof start>>} Player */
