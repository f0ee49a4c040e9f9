import { SkeletonData } from "./data.js";
import type { GeometryRuntime } from "./geometry-runtime.js";
import type { SpineFiles } from "./loading/source.js";
import { AnimationStateData } from "./playback/state-data.js";
import type { SpineAttachment } from "./pose/slot.js";
import type { SpineAnimationRenderer } from "./renderer.js";
import { SpineSkin } from "./skin.js";
import type { SpineTexture } from "./texture.js";
import type { Module } from "./wasm/module.js";

/** One loaded skeleton with its atlas. It lives until it is destroyed and its last instance has gone. */
export class SpineResource {
  /** The runtime that loaded it. */
  readonly runtime: GeometryRuntime;
  readonly skeletonData: SkeletonData;
  /** The crossfade durations, which all its instances share. */
  readonly stateData: AnimationStateData = new AnimationStateData(this);
  /** One for each page, in the atlas's order. */
  readonly textures: readonly SpineTexture[];
  /** @internal */
  readonly module: Module;
  /** The attachments that slots have been asked for, by their address in the module. @internal */
  readonly attachments = new Map<number, SpineAttachment>();
  readonly #handle: number;
  #users = 1;
  #destroyed = false;

  /** Takes over the caller's use of the textures, also if it fails. @internal */
  constructor(runtime: GeometryRuntime, module: Module, files: SpineFiles, textures: SpineTexture[], drawn: boolean) {
    this.runtime = runtime;
    this.module = module;
    this.textures = textures;
    const handles = textures.map((texture) => module.textures.acquire(texture));
    try {
      const reply = module.call("load", files.skeleton, files.atlas, handles, files.scale ?? 1, drawn);
      this.#handle = reply.index();
      this.skeletonData = new SkeletonData(reply);
    } catch (error) {
      this.#releaseTextures();
      throw error;
    }
  }

  /** Whether {@link destroy} has been called. */
  get destroyed(): boolean {
    return this.#destroyed;
  }

  /** A new character in the setup pose, with no skin and nothing playing. */
  instantiate(): SpineAnimationRenderer {
    const renderer = this.runtime.createRenderer();
    renderer.resource = this;
    return renderer;
  }

  /** An empty skin, to be composed of this resource's with `addSkin`. */
  createSkin(name: string): SpineSkin {
    return new SpineSkin(this.skeletonData, name, []);
  }

  /** Lets go of it. Instances that exist play on, and its memory and textures are freed with the last of them. */
  destroy(): void {
    if (this.#destroyed) return;
    this.#destroyed = true;
    this.release();
  }

  /** @internal */
  get handle(): number {
    if (this.#users === 0) throw new Error("this resource has been destroyed");
    return this.#handle;
  }

  /** @internal */
  retain(): void {
    this.#users++;
  }

  /** @internal */
  release(): void {
    if (--this.#users > 0) return;
    this.module.call("resource_drop", this.#handle);
    this.#releaseTextures();
  }

  #releaseTextures(): void {
    for (const texture of this.textures) {
      this.module.textures.release(texture);
      texture.release();
    }
  }
}
