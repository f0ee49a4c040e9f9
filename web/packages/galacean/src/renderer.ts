import {
  BoundingBox,
  type Entity,
  type Material,
  type ReferResource,
  Renderer,
  RendererUpdateFlags,
} from "@galacean/engine";
import {
  type AnimationState,
  type Bounds,
  type HitTest,
  SpineAnimationRenderer as Instance,
  type MeasureOptions,
  type Measured,
  type PhysicsCapability,
  type SpineSkeleton,
  SpineSlot,
} from "@rachis/core";
import type { InternalRenderer, RenderContext } from "./internals.js";
import { defaultMaterial } from "./material.js";
import { SpineMesh } from "./mesh.js";
import type { SpineResource } from "./resource.js";
import { TINT_BLACK } from "./shader.js";
import { Signal } from "./signal.js";

const SIGNALS = ["onBeforeApply", "onUpdateLocal", "onUpdateWorld", "onUpdateComplete"] as const;

/**
 * Plays and draws one skeleton. The engine updates it after all scripts' `onLateUpdate`.
 * One unit of the skeleton is one unit of its entity's space.
 */
export class SpineAnimationRenderer extends Renderer {
  // The engine's cloning copies public fields by reference, so all state is private and `_cloneTo` copies it.
  readonly #instance = new Instance(null);
  readonly #signals = SIGNALS.map((name) => new Signal<SpineAnimationRenderer>(this.#instance[name], this));
  #resource: SpineResource | null = null;
  /** The resource and the slots' materials, each counted once for every time that it is here. */
  #referenced: readonly ReferResource[] = [];
  #mesh: SpineMesh | undefined;
  /** Of what was last drawn, in skeleton space; undefined until the current resource has been. */
  #drawnBounds: Bounds | null | undefined;

  constructor(entity: Entity) {
    super(entity);
    this.castShadows = false;
    this.tintBlack = true;
    this.setMaterial(defaultMaterial(this.engine));
  }

  /** Setting it starts afresh: a new pose, new playback, no slot overrides. Signals and the material array stay. */
  get resource(): SpineResource | null {
    return this.#resource;
  }

  set resource(resource: SpineResource | null) {
    if (this.#instance.destroyed) throw new Error("this renderer has been destroyed");
    resource?.checkUsableIn(this.engine);
    this.#adopt(resource);
    // Last, because the old entries' listeners run here, and may rebind or destroy this renderer.
    this.#instance.resource = resource?.core ?? null;
  }

  /** Its bones, slots and constraints. It throws without a resource. */
  get skeleton(): SpineSkeleton {
    return this.#instance.skeleton;
  }

  /** Its tracks and queues. It throws without a resource. */
  get state(): AnimationState {
    return this.#instance.state;
  }

  /** Null without a resource. */
  get physics(): PhysicsCapability | null {
    return this.#instance.physics;
  }

  /** The speed of its animations and physics. At 0 it is still posed and drawn. */
  get timeScale(): number {
    return this.#instance.timeScale;
  }

  set timeScale(timeScale: number) {
    this.#instance.timeScale = timeScale;
  }

  /** Whether slots' dark colours are drawn, and `RENDERER_TINT_BLACK` is defined. It starts on. */
  get tintBlack(): boolean {
    return this.#instance.tintBlack;
  }

  set tintBlack(tintBlack: boolean) {
    this.#instance.tintBlack = tintBlack;
    if (tintBlack) this.shaderData.enableMacro(TINT_BLACK);
    else this.shaderData.disableMacro(TINT_BLACK);
  }

  /** Time has advanced, and animations are about to be applied. */
  get onBeforeApply(): Signal<SpineAnimationRenderer> {
    return this.#signals[0];
  }

  /** Animations have been applied: edit local values here. */
  get onUpdateLocal(): Signal<SpineAnimationRenderer> {
    return this.#signals[1];
  }

  /** An extra solve has run for these listeners: read world values, and edit local ones. */
  get onUpdateWorld(): Signal<SpineAnimationRenderer> {
    return this.#signals[2];
  }

  /** The final solve has run, and the triangles are about to be made. */
  get onUpdateComplete(): Signal<SpineAnimationRenderer> {
    return this.#signals[3];
  }

  /** A material of the array, of which the first is the default; or the one that a slot is drawn with. */
  override getMaterial(indexOrSlot: number | SpineSlot = 0): Material | null {
    if (typeof indexOrSlot === "number") return super.getMaterial(indexOrSlot);
    this.#passDefaultMaterial();
    return this.#instance.getMaterial(indexOrSlot) as Material | null;
  }

  /** Sets the default material. With null, only slots with a material of their own are drawn. */
  override setMaterial(material: Material | null): void;
  /** Sets a material of the array; or gives a slot its own, which null removes. */
  override setMaterial(indexOrSlot: number | SpineSlot, material: Material | null): void;
  override setMaterial(target: number | SpineSlot | Material | null, material: Material | null = null): void {
    if (typeof target === "number") return super.setMaterial(target, material!);
    if (!(target instanceof SpineSlot)) return super.setMaterial(0, target!);
    this.#instance.setMaterial(target, material);
    this.#reference(this.#slotMaterials());
  }

  /** Bounds in skeleton space, from the first that shows something: setup pose, animation given, current pose. */
  measure(options?: MeasureOptions): Measured | null {
    return this.#instance.measure(options);
  }

  /** The frontmost slot at a point in skeleton space. */
  hit(x: number, y: number, test?: HitTest): SpineSlot | null {
    return this.#instance.hit(x, y, test);
  }

  /** Advances and poses the skeleton, and makes its triangles. The engine calls this. */
  override update(deltaTime: number): void {
    this.#instance.update(deltaTime);
    if (!this.#resource) return;
    this.#passDefaultMaterial();
    this.#setDrawnBounds((this.#mesh ??= new SpineMesh(this)).write(this.#instance));
  }

  /** @internal */
  _cloneTo(copy: SpineAnimationRenderer, root: Entity, rootCopy: Entity): void {
    (Renderer.prototype as Renderer & InternalRenderer)._cloneTo.call(this, copy, root, rootCopy);
    copy.#instance.copyFrom(this.#instance);
    copy.tintBlack = this.tintBlack;
    copy.#adopt(this.#resource, this.#slotMaterials());
    this.#signals.forEach((signal, index) => signal.cloneTo(copy.#signals[index], root, rootCopy));
  }

  protected override _render(context: unknown): void {
    this.#mesh?.submit(context as RenderContext);
  }

  protected override _updateBounds(worldBounds: BoundingBox): void {
    if (this.#drawnBounds === undefined) this.#drawnBounds = this.#resource && this.#instance.getDrawnBounds();
    const { x = 0, y = 0, width = 0, height = 0 } = this.#drawnBounds ?? {};
    worldBounds.min.set(x, y, 0);
    worldBounds.max.set(x + width, y + height, 0);
    BoundingBox.transform(worldBounds, this.entity.transform.worldMatrix, worldBounds);
  }

  override destroy(): void {
    if (this.destroyed) return;
    this.#adopt(null);
    this.#mesh?.destroy();
    this.#signals.forEach((signal) => signal.removeAll());
    super.destroy();
    // Last, because the entries' listeners run here, and may destroy the entity.
    this.#instance.destroy();
  }

  /** Moves references to another binding, and drops what the old one drew. */
  #adopt(resource: SpineResource | null, slotMaterials: Material[] = []): void {
    this.#resource = resource;
    this.#reference(slotMaterials);
    this.#mesh?.clear();
    this.#setDrawnBounds(undefined);
  }

  #reference(slotMaterials: Material[]): void {
    const referenced = this.#resource ? [this.#resource, ...slotMaterials] : [];
    referenced.forEach((resource) => this._addResourceReferCount(resource, 1));
    this.#referenced.forEach((resource) => this._addResourceReferCount(resource, -1));
    this.#referenced = referenced;
  }

  #slotMaterials(): Material[] {
    return this.#instance.getSlotMaterials().map(([, material]) => material as Material);
  }

  /** The engine has many ways to change the array, so the instance is told when it needs to know. */
  #passDefaultMaterial(): void {
    const material = super.getMaterial(0);
    if (material !== this.#instance.getMaterial()) this.#instance.setMaterial(material);
  }

  #setDrawnBounds(bounds: Bounds | null | undefined): void {
    this.#drawnBounds = bounds;
    this._dirtyUpdateFlag |= RendererUpdateFlags.WorldVolume;
  }
}
