import { Fields, defineFields } from "../wasm/fields.js";

/** A live view of a skeleton's or a slot's colour: straight-alpha sRGB, clamped between 0 and 1. */
export class SpineColor extends Fields {
  declare r: number;
  declare g: number;
  declare b: number;
  declare a: number;
  readonly #owner: Fields;
  readonly #first: number;

  /** Views the owner's four fields from `first` on. @internal */
  constructor(owner: Fields, first: number) {
    super();
    this.#owner = owner;
    this.#first = first;
  }

  set(r: number, g: number, b: number, a = 1): this {
    this.r = r;
    this.g = g;
    this.b = b;
    this.a = a;
    return this;
  }

  setFromColor({ r, g, b, a }: { r: number; g: number; b: number; a?: number }): this {
    return this.set(r, g, b, a);
  }

  /** @internal */
  read(channel: number): number {
    return this.#owner.read(this.#first + channel);
  }

  /** @internal */
  write(channel: number, value: number): void {
    this.#owner.write(this.#first + channel, value);
  }
}

defineFields(SpineColor, "r g b a");
