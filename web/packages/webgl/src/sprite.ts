import type { Bounds, Frame, GeometryRuntime, Material, Outline, Placement, SpineTexture } from "@rachis/core";
import type { Rgba } from "./gl/surface.js";

/**
 * A still image, drawn among skeletons. Its own units are texels, from its centre, with y up.
 * It does not keep its texture alive.
 */
export class Sprite {
  readonly texture: SpineTexture;
  /** The texels that it shows, from the texture's top left corner. */
  readonly region: Bounds;
  /** Whether the region holds the image turned a quarter anticlockwise, as an atlas packs it. */
  readonly rotated: boolean;
  /** Multiplies the image. */
  color: Rgba = [1, 1, 1, 1];
  /** Null for the built-in shader. */
  material: Material | null = null;
  visible = true;
  #placement: Placement | null = null;
  #outline: Outline | null = null;

  /** To trim an image, pass the runtime's `opaqueBounds` of it as the region. By default that is the whole texture. */
  constructor(texture: SpineTexture, region?: Bounds | null, rotated = false) {
    this.texture = texture;
    this.region = region ?? { x: 0, y: 0, width: texture.page.width, height: texture.page.height };
    this.rotated = rotated;
  }

  /** Its rectangle, in its own units. */
  get bounds(): Bounds {
    const sides = [this.region.width, this.region.height];
    const [width, height] = this.rotated ? sides.reverse() : sides;
    return { x: -width / 2, y: -height / 2, width, height };
  }

  /** Null until it is fitted. */
  get placement(): Placement | null {
    return this.#placement;
  }

  get outline(): Outline | null {
    return this.#outline;
  }

  /** Places it in a frame exactly as a skeleton of its size would be, outline included. */
  fit(runtime: GeometryRuntime, frame: Frame | number, outline: Outline | null = null): this {
    this.#placement = runtime.fit(this.bounds, frame, outline);
    this.#outline = outline && { ...outline };
    return this;
  }
}
