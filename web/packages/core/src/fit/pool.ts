import type { SpineSkeleton } from "../pose/skeleton.js";
import type { SpineSlot } from "../pose/slot.js";
import type { SpineAnimationRenderer } from "../renderer.js";
import type { SpineResource } from "../resource.js";
import { contains } from "./bounds.js";
import type { HitTest, MeasureOptions, Measured } from "./measure.js";
import type { Frame, Outline, Placement } from "./placement.js";

export interface FitOptions extends MeasureOptions {
  /** The placement makes room for it. */
  outline?: Outline | null;
}

/** One configuration of a fitted object. */
interface Fitting {
  renderer: SpineAnimationRenderer;
  skeleton: SpineSkeleton;
  frame: Frame | number;
  measured: Measured | null;
  outline: Outline | null;
  placement: Placement;
}

/**
 * An instance that has been measured and placed in a frame, with a touch area and an optional outline.
 * Points are in the frame's space, whose origin is the object's. Animating it never changes the placement.
 */
export class FittedSpine {
  /** Whether it is drawn and can be touched. A hidden object can be fitted all the same. */
  visible = true;
  #fitting?: Fitting;
  #token = 0;

  /** Starts afresh with a new instance of a resource, and fits that. If it fails, nothing has changed. */
  configure(resource: SpineResource, frame: Frame | number, options: FitOptions = {}): this {
    const [old, renderer] = [this.#fitting?.renderer, resource.instantiate()];
    try {
      this.#fit(renderer, frame, options);
    } catch (error) {
      renderer.destroy();
      throw error;
    }
    this.visible = true;
    old?.destroy();
    return this;
  }

  /** Measures again, and puts on the skin that answered. Call it after changing the resource or the skin. */
  refit(frame: Frame | number = this.#current.frame, options: FitOptions = {}): void {
    this.#fit(this.renderer, frame, { outline: this.outline, ...options });
  }

  /** The instance, to play and update. It throws once the object has been recycled. */
  get renderer(): SpineAnimationRenderer {
    return this.#current.renderer;
  }

  /** What was measured, in skeleton space; null if nothing showed, and the art keeps its authored size. */
  get measured(): Measured | null {
    return this.#current.measured;
  }

  get placement(): Placement {
    return this.#current.placement;
  }

  /** Setting it moves the placement at once. */
  get outline(): Outline | null {
    return this.#current.outline;
  }

  set outline(outline: Outline | null) {
    const { renderer, measured, frame } = this.#current;
    Object.assign(this.#current, placed(renderer, measured, frame, outline));
  }

  get recycled(): boolean {
    return !this.#fitting;
  }

  /** Changes whenever the object is configured, fitted, bound to a resource or recycled. */
  get token(): number {
    const fitting = this.#fitting;
    const skeleton = fitting?.renderer.resource ? fitting.renderer.skeleton : undefined;
    if (fitting && skeleton !== fitting.skeleton) {
      fitting.skeleton = skeleton!;
      this.#token++;
    }
    return this.#token;
  }

  /** Whether the object is still as it was when a token was taken. Work that runs later asks this first. */
  isCurrent(token: number): boolean {
    return !this.recycled && token === this.token;
  }

  /** Whether it is visible and a point lies in its touch area. */
  touches(x: number, y: number): boolean {
    const area = this.#fitting?.placement.touchArea;
    return this.visible && !!area && contains(area, x, y);
  }

  /** The frontmost slot at a point. A hidden object is never hit. */
  hit(x: number, y: number, test?: HitTest): SpineSlot | null {
    const { scaleX, scaleY, x: left, y: bottom } = this.placement;
    return this.visible ? this.renderer.hit((x - left) / scaleX, (y - bottom) / scaleY, test) : null;
  }

  /** Destroys its instance. It can be configured again. */
  destroy(): void {
    const renderer = this.#fitting?.renderer;
    this.#fitting = undefined;
    this.#token++;
    renderer?.destroy();
  }

  get #current(): Fitting {
    if (!this.#fitting) throw new Error("this object has been recycled, or was never configured");
    return this.#fitting;
  }

  #fit(renderer: SpineAnimationRenderer, frame: Frame | number, options: FitOptions): void {
    const [skeleton, measured] = [renderer.skeleton, renderer.measure(options)];
    this.#fitting = { renderer, skeleton, frame, measured, ...placed(renderer, measured, frame, options.outline) };
    this.#token++;
    if (!measured?.skin || measured.skin === skeleton.skin) return;
    skeleton.setSkin(measured.skin);
    skeleton.setSlotsToSetupPose();
    // The skin may bring bones of its own, which must be in place if the next call is a draw.
    renderer.solve(true);
  }
}

function placed(
  renderer: SpineAnimationRenderer,
  measured: Measured | null,
  frame: Frame | number,
  outline: Outline | null = null,
): Pick<Fitting, "outline" | "placement"> {
  const placement = renderer.resource!.runtime.fit(measured?.bounds ?? null, frame, outline);
  return { outline: outline && { ...outline }, placement };
}

/** Spawns fitted objects of any resource. It keeps no resource, listener or setting: each spawn equals a new object. */
export class SpinePool {
  readonly #spare: FittedSpine[] = [];

  /** How many recycled objects it holds. */
  get spare(): number {
    return this.#spare.length;
  }

  spawn(resource: SpineResource, frame: Frame | number, options?: FitOptions): FittedSpine {
    return (this.#spare.pop() ?? new FittedSpine()).configure(resource, frame, options);
  }

  /** Takes an object back. Its tokens never match again, and recycling it twice does nothing. */
  recycle(object: FittedSpine): void {
    if (object.recycled) return;
    try {
      object.destroy();
    } finally {
      // A dispose listener may have configured it again.
      if (object.recycled) this.#spare.push(object);
    }
  }
}
