import type { Binding } from "../binding.js";
import { type SkeletonData, indexNamed } from "../data.js";
import { type SpineSkin, resolveSkin } from "../skin.js";
import { Fields, defineFields } from "../wasm/fields.js";
import { type Point, SpineBone } from "./bone.js";
import { SpineColor } from "./color.js";
import {
  CONSTRAINT_CLASSES,
  IkConstraint,
  PathConstraint,
  PhysicsConstraint,
  Slider,
  type SpineConstraint,
  TransformConstraint,
} from "./constraint.js";
import { type PhysicsCapability, physicsOf } from "./physics.js";
import { SpineSlot } from "./slot.js";

type ClassOf<T> = abstract new (...args: never[]) => T;

const ROOT_AXES = ["x", "y", "both"] as const;

/** The bones, slots and constraints of one instance. Their objects are made when first asked for, and then kept. */
export class SpineSkeleton extends Fields {
  /** Where the root's parent lies in skeleton space. Physics reacts to a change. */
  declare x: number;
  declare y: number;
  /** Scales all bones, even those that inherit no scale. A negative factor flips. */
  declare scaleX: number;
  declare scaleY: number;
  /** Whether y points down in world values and geometry. The pose is the exact mirror image, physics included. */
  declare yDown: boolean;
  readonly data: SkeletonData;
  readonly #binding: Binding;
  #skin: SpineSkin | null;
  #bones?: SpineBone[];
  #slots?: SpineSlot[];
  #constraints?: SpineConstraint[];
  #physics?: PhysicsCapability;
  #color?: SpineColor;

  /** @internal */
  constructor(binding: Binding, skin: SpineSkin | null) {
    super();
    this.data = binding.resource.skeletonData;
    this.#binding = binding;
    this.#skin = skin;
    skin?.wearers?.add(this);
  }

  /** Multiplies every slot's colour. */
  get color(): SpineColor {
    return (this.#color ??= new SpineColor(this, 5));
  }

  /** Parents first. */
  get bones(): readonly SpineBone[] {
    return (this.#bones ??= this.data.bones.map((data) => new SpineBone(this.#binding, data)));
  }

  /** In setup order. */
  get slots(): readonly SpineSlot[] {
    return (this.#slots ??= this.data.slots.map((data) => new SpineSlot(this.#binding, data)));
  }

  /** The slots, in the order that they are now drawn. */
  get drawOrder(): SpineSlot[] {
    const order = this.#binding.call("draw_order").numbers();
    return order.map((slot) => this.slots[slot]);
  }

  /** The constraints of all types. */
  get constraints(): readonly SpineConstraint[] {
    const { constraints } = this.data;
    return (this.#constraints ??= constraints.map((data) => new CONSTRAINT_CLASSES[data.type](this.#binding, data)));
  }

  get ikConstraints(): IkConstraint[] {
    return this.#constraintsOf(IkConstraint);
  }

  get transformConstraints(): TransformConstraint[] {
    return this.#constraintsOf(TransformConstraint);
  }

  get pathConstraints(): PathConstraint[] {
    return this.#constraintsOf(PathConstraint);
  }

  get physicsConstraints(): PhysicsConstraint[] {
    return this.#constraintsOf(PhysicsConstraint);
  }

  get sliders(): Slider[] {
    return this.#constraintsOf(Slider);
  }

  /** The skin that it wears over the default one. */
  get skin(): SpineSkin | null {
    return this.#skin;
  }

  getRootBone(): SpineBone {
    return this.bones[0];
  }

  findBone(name: string): SpineBone | null {
    return this.bones[indexNamed(this.data.bones, name)] ?? null;
  }

  findSlot(name: string): SpineSlot | null {
    return this.slots[indexNamed(this.data.slots, name)] ?? null;
  }

  findIkConstraint(name: string): IkConstraint | null {
    return this.#findConstraint(IkConstraint, name);
  }

  findTransformConstraint(name: string): TransformConstraint | null {
    return this.#findConstraint(TransformConstraint, name);
  }

  findPathConstraint(name: string): PathConstraint | null {
    return this.#findConstraint(PathConstraint, name);
  }

  findPhysicsConstraint(name: string): PhysicsConstraint | null {
    return this.#findConstraint(PhysicsConstraint, name);
  }

  findSlider(name: string): Slider | null {
    return this.#findConstraint(Slider, name);
  }

  /**
   * Wears a skin, or with null the default one alone. Slots that show an attachment of the old skin change to the new
   * one's. Follow with {@link setSlotsToSetupPose} to drop all that is left of the old one.
   */
  setSkin(skin: SpineSkin | string | null): void {
    const worn = skin === null ? null : resolveSkin(this.data, skin);
    this.wear(worn);
    this.forgetSkin();
    this.#skin = worn;
    worn?.wearers?.add(this);
  }

  setSkinByName(name: string): void {
    this.setSkin(name);
  }

  /** As `setAttachment` of the slot with a name. */
  setAttachment(slotName: string, attachmentName: string | null): void {
    const slot = this.findSlot(slotName);
    if (!slot) throw new Error(`there is no slot "${slotName}"`);
    slot.setAttachment(attachmentName);
  }

  /** Returns bones, constraints, slots and the draw order to the setup pose. */
  setToSetupPose(): void {
    this.#binding.call("to_setup_pose", true, true);
  }

  /** Returns bones and constraints to the setup pose. */
  setBonesToSetupPose(): void {
    this.#binding.call("to_setup_pose", true, false);
  }

  /** Returns slots and the draw order to the setup pose, under the current skin. */
  setSlotsToSetupPose(): void {
    this.#binding.call("to_setup_pose", false, true);
  }

  /** Holds a bone at its setup position on some axes, and reports its movement as {@link rootMotion}. Null ends that. */
  setRootMotion(boneName: string | null, axes: (typeof ROOT_AXES)[number] = "both"): void {
    const bone = boneName === null ? -1 : this.data.findBone(boneName)?.index;
    if (bone === undefined) throw new Error(`there is no bone "${boneName}"`);
    this.#binding.call("set_root_motion", bone, ROOT_AXES.indexOf(axes));
  }

  /** How far that bone would have moved in the last update, in skeleton space. */
  get rootMotion(): Point {
    const reply = this.#binding.call("root_motion");
    return { x: reply.number(), y: reply.number() };
  }

  /** @internal */
  get physics(): PhysicsCapability {
    return (this.#physics ??= physicsOf(this.#binding));
  }

  /** @internal */
  wear(skin: SpineSkin | null): void {
    this.#binding.call("set_skin", skin && skin.parts);
  }

  /** Stops following changes to the skin. @internal */
  forgetSkin(): void {
    this.#skin?.wearers?.delete(this);
  }

  /** @internal */
  read(field: number): number {
    return this.#binding.call("skeleton_get").skip(field).number();
  }

  /** @internal */
  write(field: number, value: number): void {
    this.#binding.call("skeleton_set", field, value);
  }

  /** Constraints of different types may share a name. */
  #findConstraint<T extends SpineConstraint>(Class: ClassOf<T>, name: string): T | null {
    return this.constraints.find((it): it is T => it.data.name === name && it instanceof Class) ?? null;
  }

  #constraintsOf<T extends SpineConstraint>(Class: ClassOf<T>): T[] {
    return this.constraints.filter((constraint) => constraint instanceof Class) as T[];
  }
}

defineFields(SpineSkeleton, "x y scaleX scaleY yDown?");
