import type { Bounds, GeometryRuntime, Outline } from "@rachis/core/measure";
import { Material, type Sprite, type UIRenderer, Vec2, Vec4, type sp } from "cc";

/** One object's copy of a shared outline material. It is made on first use, and kept from spawn to spawn. */
export class OutlineMaterial {
  readonly #shared: Material | null | undefined;
  #copy: Material | undefined;

  constructor(shared: Material | null | undefined) {
    this.#shared = shared;
  }

  /** Draws a component with these values. */
  applyTo(
    component: UIRenderer,
    { color = [1, 1, 1, 1] }: Outline,
    values: Record<string, number | Vec2 | Vec4>,
  ): void {
    if (!this.#shared) throw new Error("an outline needs its material: pass one to the FittedArt");
    if (!this.#copy) (this.#copy = new Material()).copy(this.#shared);
    this.#copy.setProperty("outlineColor", new Vec4(...color));
    for (const [name, value] of Object.entries(values)) this.#copy.setProperty(name, value);
    // A skeleton draws with a cached clone of its material, which only a change of material renews.
    component.customMaterial = null;
    component.customMaterial = this.#copy;
  }

  destroy(): void {
    this.#copy?.destroy();
    this.#copy = undefined;
  }
}

/** Outlines a skeleton. The width is in its own space, which is where the effect moves vertices. */
export function outlineSkeleton(
  skeleton: sp.Skeleton,
  material: OutlineMaterial,
  outline: Outline,
  width: number,
): void {
  // Batched vertices reach the shader in world space.
  skeleton.enableBatch = false;
  material.applyTo(skeleton, outline, { outlineWidth: width });
}

/** Outlines a sprite whose art has these bounds, and returns those of the larger quad that it must be drawn on. */
export function outlineSprite(
  runtime: GeometryRuntime,
  sprite: Sprite,
  material: OutlineMaterial,
  outline: Outline,
  art: Bounds,
): Bounds {
  const { uv, rotated, texture } = sprite.spriteFrame!;
  const [us, vs] = [0, 1].map((axis) => uv.filter((_, index) => index % 2 === axis));
  const [left, top, right, bottom] = [Math.min(...us), Math.min(...vs), Math.max(...us), Math.max(...vs)];
  const uvs = { x: left, y: top, width: right - left, height: bottom - top };
  const { uvWidth, quad } = runtime.outlineSprite(art, uvs, rotated, outline);
  // The effect reaches outlineWidth / texSize. One number cannot suit both axes, so texSize carries the widths.
  const texSize = new Vec2(1 / uvWidth[0], 1 / uvWidth[1]);
  const halfTexel = new Vec2(0.5 / texture.width, 0.5 / texture.height);
  material.applyTo(sprite, outline, {
    outlineWidth: 1,
    texSize,
    halfTexel,
    frameUv: new Vec4(left, top, right, bottom),
  });
  return quad;
}
