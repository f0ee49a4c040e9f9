import { Binding, NONE } from "./binding.js";
import type { Bounds } from "./fit/bounds.js";
import { type HitTest, type MeasureOptions, type Measured, hit, measure } from "./fit/measure.js";
import type { Material } from "./material.js";
import type { AnimationState } from "./playback/state.js";
import type { PhysicsCapability } from "./pose/physics.js";
import type { SpineSkeleton } from "./pose/skeleton.js";
import type { SpineSlot } from "./pose/slot.js";
import type { SpineResource } from "./resource.js";
import { Signal } from "./signal.js";
import type { SpineTexture } from "./texture.js";

/** The stages of a frame. */
const ADVANCE = 1;
const APPLY = 2;
const SOLVE = 3;

/**
 * One animated character: a pose, its playback, and its materials. Each frame, call {@link update} and draw it into a
 * `SpineGeometry`. It holds WebAssembly memory until it is destroyed.
 */
export class SpineAnimationRenderer {
  /** Time has advanced, and animations are about to be applied. */
  readonly onBeforeApply = new Signal<SpineAnimationRenderer>();
  /** Animations have been applied: edit local values here. */
  readonly onUpdateLocal = new Signal<SpineAnimationRenderer>();
  /** A preliminary solve has run, as it does only for this signal's listeners: read world values, edit local ones. */
  readonly onUpdateWorld = new Signal<SpineAnimationRenderer>();
  /** The final solve has run: read world values. Edits cause no further solve. */
  readonly onUpdateComplete = new Signal<SpineAnimationRenderer>();
  #binding: Binding | null = null;
  #material: Material | null;
  /** The copy that {@link getInstanceMaterial} made. */
  #ownMaterial?: Material;
  #timeScale = 1;
  #tintBlack = true;
  #destroyed = false;

  /** Makes an instance with no resource yet. */
  constructor(material: Material | null) {
    this.#material = material;
  }

  /** Setting it starts afresh: a new pose, new playback, no slot overrides. Signals and the default material stay. */
  get resource(): SpineResource | null {
    return this.#binding?.resource ?? null;
  }

  set resource(resource: SpineResource | null) {
    this.#checkAlive();
    if (resource?.destroyed) throw new Error("this resource has been destroyed");
    this.#bind(resource && new Binding(resource));
  }

  /** Its bones, slots and constraints. It throws without a resource. */
  get skeleton(): SpineSkeleton {
    return this.#bound.skeleton;
  }

  /** Its tracks and queues. It throws without a resource. */
  get state(): AnimationState {
    return this.#bound.state;
  }

  /** Null without a resource. */
  get physics(): PhysicsCapability | null {
    return this.#binding?.skeleton.physics ?? null;
  }

  /** The speed of its animations and physics. At 0, updates still pose and fire signals. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(timeScale: number) {
    if (!(timeScale >= 0 && timeScale < 1e38)) throw new Error("the time scale must be a finite number of 0 or more");
    this.#timeScale = timeScale;
    this.#configure();
  }

  /** Whether slots' dark colours are drawn. It starts on; off, the geometry's dark colours are all zero. */
  get tintBlack(): boolean {
    return this.#tintBlack;
  }

  set tintBlack(tintBlack: boolean) {
    this.#tintBlack = tintBlack;
    this.#configure();
  }

  get destroyed(): boolean {
    return this.#destroyed;
  }

  /** Plays one frame: the stages below, with the four signals between them. Without a resource it does nothing. */
  update(seconds: number): void {
    const binding = this.binding;
    if (!binding) return;
    const pauses =
      this.onBeforeApply.hasListeners || this.onUpdateLocal.hasListeners || this.onUpdateWorld.hasListeners;
    const done = binding.run(ADVANCE, pauses ? ADVANCE : SOLVE, seconds);
    if (done < APPLY) {
      this.#fire(this.onBeforeApply);
      this.apply();
    }
    if (done < SOLVE) {
      this.#fire(this.onUpdateLocal);
      if (this.onUpdateWorld.hasListeners) {
        this.solve(true);
        this.#fire(this.onUpdateWorld);
      }
      this.solve();
    }
    this.#fire(this.onUpdateComplete);
  }

  /** The first stage, for engines with signals of their own: advances the tracks and the physics clock. */
  advance(seconds: number): void {
    this.#binding?.run(ADVANCE, ADVANCE, seconds);
  }

  /** The second stage: applies the animations to the local pose. */
  apply(): void {
    this.#binding?.run(APPLY, APPLY);
  }

  /** The last stage: solves constraints and world transforms. A preliminary solve does not step physics. */
  solve(preliminary = false): void {
    if (preliminary) this.#binding?.module.frame.solve_preliminary(this.#binding.handle);
    else this.#binding?.run(SOLVE, SOLVE);
  }

  /** The default material, or the one that a slot is drawn with: its own, or else the default. */
  getMaterial(slot?: SpineSlot): Material | null {
    return (slot && this.#bound.materials.get(this.#bound.indexOf(slot))) ?? this.#material;
  }

  /** Sets the default material. With null, only slots with a material of their own are drawn. */
  setMaterial(material: Material | null): void;
  /** Gives a slot a material of its own, or with null removes it. */
  setMaterial(slot: SpineSlot, material: Material | null): void;
  setMaterial(...args: [Material | null] | [SpineSlot, Material | null]): void {
    this.#checkAlive();
    if (args.length === 2) this.#bound.setMaterial(this.#bound.indexOf(args[0]), args[1]);
    else this.#binding?.setMaterial(NONE, args[0]);
    if (args.length === 1) this.#material = args[0];
  }

  /** Replaces the default material with a copy that is this instance's alone, once, and returns that. */
  getInstanceMaterial(): Material | null {
    if (this.#material && this.#material !== this.#ownMaterial) {
      this.setMaterial((this.#ownMaterial = this.#material.clone()));
    }
    return this.#material;
  }

  /** The slots that have a material of their own, with that material. */
  getSlotMaterials(): [SpineSlot, Material][] {
    const overrides = [...(this.#binding?.materials ?? [])].filter(([slot]) => slot !== NONE);
    return overrides.map(([slot, material]) => [this.skeleton.slots[slot], material]);
  }

  /** Stretches a whole texture over a region or mesh, on this instance alone. Its shape and weights stay. */
  replaceImage(slot: SpineSlot, attachment: string, texture: SpineTexture): void {
    this.#bound.replaceImage(this.#bound.indexOf(slot), attachment, texture);
  }

  /** Gives all of a slot's attachments their own images back. */
  restoreImages(slot: SpineSlot): void {
    this.#bound.restoreImages(this.#bound.indexOf(slot));
  }

  /** Marks a slot, so that batches split after it and the geometry's `markers` tell where, or unmarks it. */
  setMarker(slot: SpineSlot, marked = true): void {
    this.#bound.call("set_marker", this.#bound.indexOf(slot), marked);
  }

  /** The bounds of the setup pose in the current skin, whatever is playing. Null if it shows nothing. */
  getSetupBounds(): Bounds | null {
    return measure(this.#bound, "setup")?.bounds ?? null;
  }

  /** The bounds of what it draws in its current pose. */
  getDrawnBounds(): Bounds | null {
    return measure(this.#bound, "drawn")?.bounds ?? null;
  }

  /** The bounds that a whole animation stays within. */
  getAnimationBounds(animation: string): Bounds | null {
    return measure(this.#bound, "animation", { animation })?.bounds ?? null;
  }

  /** The first that shows something: the setup pose, the animation given, the current pose. It changes nothing. */
  measure(options: MeasureOptions = {}): Measured | null {
    return measure(this.#bound, "setup", options, true);
  }

  /** The frontmost slot at a point in skeleton space. */
  hit(x: number, y: number, test: HitTest = "triangles"): SpineSlot | null {
    return hit(this.#bound, x, y, test);
  }

  /** A copy with the same pose, playback and materials, and no listeners. */
  clone(): SpineAnimationRenderer {
    const copy = new SpineAnimationRenderer(null);
    copy.copyFrom(this);
    return copy;
  }

  /** Becomes such a copy of another instance. Its own signals stay. */
  copyFrom(original: SpineAnimationRenderer): void {
    this.#checkAlive();
    const binding = original.binding;
    this.#material = original.#material;
    this.#timeScale = original.#timeScale;
    this.#tintBlack = original.#tintBlack;
    this.#bind(binding && new Binding(binding.resource, binding));
  }

  /** Ends its entries, removes its listeners and frees its memory. A listener may call this. */
  destroy(): void {
    this.#destroyed = true;
    this.#material = null;
    this.#ownMaterial = undefined;
    for (const signal of [this.onBeforeApply, this.onUpdateLocal, this.onUpdateWorld, this.onUpdateComplete]) {
      signal.removeAll();
    }
    this.#bind(null);
  }

  /** @internal */
  get binding(): Binding | null {
    this.#checkAlive();
    return this.#binding;
  }

  get #bound(): Binding {
    const binding = this.binding;
    if (!binding) throw new Error("this instance has no resource: set one first");
    return binding;
  }

  #bind(binding: Binding | null): void {
    const old = this.#binding;
    this.#binding = binding;
    binding?.setMaterial(NONE, this.#material);
    if (this.#timeScale !== 1 || !this.#tintBlack) this.#configure();
    old?.end();
  }

  #configure(): void {
    this.#binding?.call("instance_configure", this.#timeScale, this.#tintBlack);
  }

  #fire(signal: Signal<SpineAnimationRenderer>): void {
    if (this.#binding) signal.invoke(this);
  }

  #checkAlive(): void {
    if (this.#destroyed) throw new Error("this instance has been destroyed");
  }
}
