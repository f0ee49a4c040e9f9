import type { SkeletonData } from "./data.js";
import type { SpineSkeleton } from "./pose/skeleton.js";

/** A set of attachments that all instances of one resource can wear. */
export class SpineSkin {
  readonly name: string;
  /** Those that change with it. Only a created skin can change. @internal */
  readonly wearers?: Set<SpineSkeleton>;
  readonly #data: SkeletonData;
  /** Positions of exported skins, later ones winning. */
  #parts: readonly number[];

  /** @internal */
  constructor(data: SkeletonData, name: string, parts: readonly number[]) {
    this.name = name;
    this.#data = data;
    this.#parts = parts;
    if (parts.length === 0) this.wearers = new Set();
  }

  /**
   * Adds another skin of the same resource, whose attachments win. Instances that wear this one change with it.
   * Only a skin from `createSkin` can be added to.
   */
  addSkin(skin: SpineSkin | string): this {
    if (!this.wearers) throw new Error(`skin "${this.name}" is exported: add to a created one`);
    const added = resolveSkin(this.#data, skin).#parts;
    this.#parts = [...this.#parts.filter((part) => !added.includes(part)), ...added];
    this.wearers.forEach((skeleton) => skeleton.wear(this));
    return this;
  }

  /** @internal */
  get parts(): readonly number[] {
    return this.#parts;
  }

  /** @internal */
  belongsTo(data: SkeletonData): boolean {
    return this.#data === data;
  }
}

/** Finds an exported skin by name, or checks that a skin is this skeleton's. */
export function resolveSkin(data: SkeletonData, skin: SpineSkin | string): SpineSkin {
  const found = typeof skin === "string" ? data.findSkin(skin) : skin;
  if (found?.belongsTo(data)) return found;
  if (found) throw new Error(`skin "${found.name}" belongs to another resource`);
  const names = data.skins.slice(0, 20).map(({ name }) => `"${name}"`);
  throw new Error(`there is no skin "${skin}"; the skins include ${names.join(", ") || "none"}`);
}
