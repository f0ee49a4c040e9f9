/** Gives objects an identity inside a module, for as long as something there uses them. */
export class Handles<T> {
  readonly #uses = new Map<T, { handle: number; count: number }>();
  readonly #objects: (T | undefined)[] = [];
  readonly #make: (object: T) => number;
  readonly #drop: (handle: number) => void;

  constructor(make: (object: T) => number, drop: (handle: number) => void) {
    this.#make = make;
    this.#drop = drop;
  }

  /** Counts one more use, and returns the handle. */
  acquire(object: T): number {
    let uses = this.#uses.get(object);
    if (!uses) {
      this.#uses.set(object, (uses = { handle: this.#make(object), count: 0 }));
      this.#objects[uses.handle] = object;
    }
    uses.count++;
    return uses.handle;
  }

  release(object: T): void {
    const uses = this.#uses.get(object);
    if (!uses || --uses.count > 0) return;
    this.#uses.delete(object);
    this.#objects[uses.handle] = undefined;
    this.#drop(uses.handle);
  }

  at(handle: number): T {
    return this.#objects[handle]!;
  }
}
