import { type Binding, endedError } from "../binding.js";
import type { BoneData } from "../data.js";
import { Fields, defineFields } from "../wasm/fields.js";
import type { SpineSkeleton } from "./skeleton.js";

export interface Point {
  x: number;
  y: number;
}

/** What a bone takes from its parent's transform. Translation is always inherited. */
export const Inherit = {
  Normal: 0,
  OnlyTranslation: 1,
  NoRotationOrReflection: 2,
  NoScale: 3,
  NoScaleOrReflection: 4,
} as const;
export type Inherit = (typeof Inherit)[keyof typeof Inherit];

/**
 * One bone of one instance. Local values can be edited at any time; an animation that keys them sets them again.
 * World values are those of the last solve, in skeleton space.
 */
export class SpineBone extends Fields {
  declare x: number;
  declare y: number;
  /** Counter-clockwise, in degrees. */
  declare rotation: number;
  declare scaleX: number;
  declare scaleY: number;
  declare shearX: number;
  declare shearY: number;
  declare inherit: Inherit;
  /** The world matrix: its x axis is (a, c), and its y axis (b, d). */
  declare readonly a: number;
  declare readonly b: number;
  declare readonly c: number;
  declare readonly d: number;
  declare readonly worldX: number;
  declare readonly worldY: number;
  /** Whether it is solved under the current skin. */
  declare readonly active: boolean;
  readonly data: BoneData;
  readonly #binding: Binding;

  /** @internal */
  constructor(binding: Binding, data: BoneData) {
    super();
    this.data = data;
    this.#binding = binding;
  }

  get name(): string {
    return this.data.name;
  }

  get skeleton(): SpineSkeleton {
    return this.#binding.skeleton;
  }

  get parent(): SpineBone | null {
    return this.data.parent && this.skeleton.bones[this.data.parent.index];
  }

  get children(): SpineBone[] {
    return this.skeleton.bones.filter((bone) => bone.parent === this);
  }

  /** The angle of its x axis in skeleton space, in degrees. */
  getWorldRotationX(): number {
    return degrees(this.a, this.c);
  }

  getWorldRotationY(): number {
    return degrees(this.b, this.d);
  }

  /** The length of its x axis in skeleton space. */
  getWorldScaleX(): number {
    return Math.hypot(this.a, this.c);
  }

  getWorldScaleY(): number {
    return Math.hypot(this.b, this.d);
  }

  /** Converts a point, in place, from its own space to skeleton space. */
  localToWorld<P extends Point>(point: P): P {
    return this.#convert(0, point);
  }

  /** Converts a point, in place, from skeleton space to its own. */
  worldToLocal<P extends Point>(point: P): P {
    return this.#convert(1, point);
  }

  /** Converts a point, in place, from skeleton space to the one that its `x` and `y` are in. */
  worldToParent<P extends Point>(point: P): P {
    return this.#convert(2, point);
  }

  /** @internal */
  read(field: number): number {
    const { module, handle } = this.#binding;
    const value = module.frame.bone_get(handle, this.data.index, field);
    if (Number.isNaN(value)) throw endedError();
    return value;
  }

  /** @internal */
  write(field: number, value: number): void {
    const { module, handle } = this.#binding;
    module.reply(module.frame.bone_set(handle, this.data.index, field, value));
  }

  #convert<P extends Point>(conversion: number, point: P): P {
    const reply = this.#binding.call("bone_convert", this.data.index, conversion, point.x, point.y);
    point.x = reply.number();
    point.y = reply.number();
    return point;
  }
}

defineFields(SpineBone, "x y rotation scaleX scaleY shearX shearY inherit a c b d worldX worldY active?");

function degrees(x: number, y: number): number {
  return (Math.atan2(y, x) * 180) / Math.PI;
}
