import type { Binding } from "../binding.js";
import type { ConstraintData } from "../data.js";
import { Fields, defineFields } from "../wasm/fields.js";

/** One constraint of one instance. Its values can be edited; an animation that keys them sets them again. */
export class SpineConstraint extends Fields {
  /** Whether it is solved under the current skin. */
  declare readonly active: boolean;
  readonly data: ConstraintData;
  /** @internal */
  protected readonly binding: Binding;

  /** @internal */
  constructor(binding: Binding, data: ConstraintData) {
    super();
    this.data = data;
    this.binding = binding;
  }

  get name(): string {
    return this.data.name;
  }

  /** @internal */
  read(field: number): number {
    return this.binding.call("constraint_get", this.data.index).skip(field).number();
  }

  /** @internal */
  write(field: number, value: number): void {
    this.binding.call("constraint_set", this.data.index, field, value);
  }
}

export class IkConstraint extends SpineConstraint {
  declare mix: number;
  declare softness: number;
  /** 1 or -1. */
  declare bendDirection: number;
  declare compress: boolean;
  declare stretch: boolean;
}

export class TransformConstraint extends SpineConstraint {
  declare mixRotate: number;
  declare mixX: number;
  declare mixY: number;
  declare mixScaleX: number;
  declare mixScaleY: number;
  declare mixShearY: number;
}

export class PathConstraint extends SpineConstraint {
  declare position: number;
  declare spacing: number;
  declare mixRotate: number;
  declare mixX: number;
  declare mixY: number;
}

export class PhysicsConstraint extends SpineConstraint {
  declare inertia: number;
  declare strength: number;
  declare damping: number;
  declare mass: number;
  declare wind: number;
  declare gravity: number;
  declare mix: number;

  /** Brings it to rest. */
  reset(): void {
    this.binding.call("physics_reset", this.data.index);
  }
}

export class Slider extends SpineConstraint {
  declare time: number;
  declare mix: number;
}

defineFields(IkConstraint, "active? mix softness bendDirection compress? stretch?");
defineFields(TransformConstraint, "active? mixRotate mixX mixY mixScaleX mixScaleY mixShearY");
defineFields(PathConstraint, "active? position spacing mixRotate mixX mixY");
defineFields(PhysicsConstraint, "active? inertia strength damping mass wind gravity mix");
defineFields(Slider, "active? time mix");

/** The class of each type. */
export const CONSTRAINT_CLASSES = {
  ik: IkConstraint,
  transform: TransformConstraint,
  path: PathConstraint,
  physics: PhysicsConstraint,
  slider: Slider,
};
