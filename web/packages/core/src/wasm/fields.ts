import type { Reply } from "./reply.js";

/** An object whose properties live in a module, as a row of numbers. */
export abstract class Fields {
  /** @internal */
  abstract read(): Reply;
  /** @internal */
  abstract write(field: number, value: number): void;
}

/**
 * Gives a class one property for each name, in the order of the row. A name that ends in `?` is a boolean.
 * The module refuses writes to those that are only to be read.
 */
export function defineFields({ prototype }: { prototype: Fields }, names: string): void {
  names.split(" ").forEach((name, field) => {
    const convert = name.endsWith("?") ? Boolean : Number;
    Object.defineProperty(prototype, name.replace("?", ""), {
      get(this: Fields) {
        return convert(this.read().skip(field).number());
      },
      set(this: Fields, value: unknown) {
        this.write(field, Number(value));
      },
    });
  });
}
