/** An object whose properties live in a module, as a row of numbers. */
export abstract class Fields {
  /** @internal */
  abstract read(field: number): number;
  /** @internal */
  abstract write(field: number, value: number): void;
}

/**
 * Gives a class one property for each name, in the order of the row. A name that ends in `?` is a boolean.
 * The module refuses writes to those that are only to be read.
 */
export function defineFields({ prototype }: { prototype: Fields }, names: string): void {
  names.split(" ").forEach((name, field) => {
    const isFlag = name.endsWith("?");
    Object.defineProperty(prototype, name.replace("?", ""), {
      get(this: Fields) {
        return isFlag ? this.read(field) !== 0 : this.read(field);
      },
      set(this: Fields, value: unknown) {
        this.write(field, Number(value));
      },
    });
  });
}
