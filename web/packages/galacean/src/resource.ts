import { type Engine, Entity, ReferResource, type Texture2D } from "@galacean/engine";
import type { AnimationStateData, SpineResource as CoreResource, SkeletonData, SpineSkin } from "@rachis/core";
import { SpineAnimationRenderer } from "./renderer.js";

/**
 * A loaded skeleton with its atlas and textures. The resource manager makes these.
 * It lives while any renderer uses it; after that, `gc()` or `destroy()` frees it.
 */
export class SpineResource extends ReferResource {
  /** The name of its entities. */
  readonly name: string;
  /** One for each page, in the atlas's order. All stay alive with it, whether or not they are drawn. */
  readonly textures: readonly Texture2D[];
  /** @internal */
  readonly core: CoreResource;

  /** @internal */
  constructor(engine: Engine, core: CoreResource, name: string) {
    super(engine);
    this.core = core;
    this.name = name;
    this.textures = core.textures.map(({ image }) => image as Texture2D);
  }

  get skeletonData(): SkeletonData {
    return this.core.skeletonData;
  }

  /** The crossfade durations, which all its instances share. */
  get stateData(): AnimationStateData {
    return this.core.stateData;
  }

  /** A new entity, in no scene yet, whose `SpineAnimationRenderer` is bound to this. */
  instantiate(): Entity {
    this.checkUsableIn(this.engine);
    const entity = new Entity(this.engine, this.name);
    entity.addComponent(SpineAnimationRenderer).resource = this;
    return entity;
  }

  /** An empty skin, to be composed of this resource's with `addSkin`. */
  createSkin(name: string): SpineSkin {
    return this.core.createSkin(name);
  }

  /** Frees it, unless a renderer uses it and `force` is off. Its textures are then left to `gc()`. */
  override destroy(force = false, isCollection = false): boolean {
    if (!super.destroy(force)) return false;
    // A collection goes from old to new, so it passed these while they were still in use.
    if (isCollection) this.textures.forEach((texture) => texture.isGCIgnored || texture.destroy());
    return true;
  }

  /** @internal */
  checkUsableIn(engine: Engine): void {
    if (this.destroyed) throw new Error(`the Spine resource "${this.name}" has been destroyed`);
    if (this.engine !== engine) throw new Error(`the Spine resource "${this.name}" belongs to another engine`);
  }

  protected override _onDestroy(): void {
    super._onDestroy();
    this.core.destroy();
  }
}
