import type { Material } from "./material.js";
import { AnimationState } from "./playback/state.js";
import { SpineSkeleton } from "./pose/skeleton.js";
import type { SpineSlot } from "./pose/slot.js";
import type { SpineResource } from "./resource.js";
import type { SpineTexture } from "./texture.js";
import type { InstanceCalls } from "./wasm/calls.js";
import type { Module } from "./wasm/module.js";
import type { Reply } from "./wasm/reply.js";

/** Stands for all slots without a material of their own, and for no material. */
export const NONE = -1;

export function endedError(): Error {
  return new Error("this instance has been destroyed, or bound to another resource");
}

type UntypedModule = { call(name: string, ...args: unknown[]): Reply };

/** What an instance has while it is bound to one resource: its counterpart in the module, and what that uses. */
export class Binding {
  readonly resource: SpineResource;
  readonly module: Module;
  readonly skeleton: SpineSkeleton;
  readonly state: AnimationState;
  /** By slot position, and the default one under {@link NONE}. */
  readonly materials = new Map<number, Material>();
  /** The textures that have replaced attachments' images, by slot position and attachment name. */
  #images?: Map<number, Map<string, SpineTexture>>;
  /** {@link NONE} once it has been freed. */
  #handle: number;

  /** Makes a new instance, or a copy of `original`. */
  constructor(resource: SpineResource, original?: Binding) {
    const module = (this.module = resource.module);
    this.resource = resource;
    this.#handle = (original?.call("instance_clone") ?? module.call("instantiate", resource.handle)).index();
    resource.retain();
    this.skeleton = new SpineSkeleton(this, original?.skeleton.skin ?? null);
    this.state = new AnimationState(this);
    if (!original) return;
    original.materials.forEach((material, slot) => this.setMaterial(slot, material));
    original.#images?.forEach((images, slot) => images.forEach((image, name) => this.replaceImage(slot, name, image)));
  }

  get handle(): number {
    if (this.#handle === NONE) throw endedError();
    return this.#handle;
  }

  call<Name extends keyof InstanceCalls>(name: Name, ...args: InstanceCalls[Name]): Reply {
    return (this.module as UntypedModule).call(name, this.handle, ...args);
  }

  /** Runs some stages of a frame, up to one that leaves notices. Delivers those, and returns the last stage run. */
  run(first: number, last: number, seconds = 0): number {
    const address = this.module.frame.run(this.handle, first, last, seconds);
    if (address === 0) return last;
    const stage = this.module.reply(address).index();
    this.state.deliver();
    return stage;
  }

  /** A slot's position, if the slot is this binding's. */
  indexOf(slot: SpineSlot): number {
    if (this.skeleton.slots[slot.data.index] === slot) return slot.data.index;
    throw new Error(`slot "${slot.data.name}" belongs to another instance or an earlier binding`);
  }

  setMaterial(slot: number, material: Material | null): void {
    const old = this.materials.get(slot);
    this.call("set_material", slot, material ? this.module.materials.acquire(material) : NONE);
    if (material) this.materials.set(slot, material);
    else this.materials.delete(slot);
    if (old) this.module.materials.release(old);
  }

  replaceImage(slot: number, attachment: string, texture: SpineTexture): void {
    const handle = this.module.textures.acquire(texture.retain());
    const images = this.#images?.get(slot) ?? new Map<string, SpineTexture>();
    let unused: SpineTexture | undefined = texture;
    try {
      this.call("replace_image", slot, attachment, handle);
      unused = images.get(attachment);
      (this.#images ??= new Map()).set(slot, images.set(attachment, texture));
    } finally {
      if (unused) this.#releaseImage(unused);
    }
  }

  restoreImages(slot: number): void {
    this.call("replace_image", slot, null, NONE);
    this.#images?.get(slot)?.forEach((texture) => this.#releaseImage(texture));
    this.#images?.delete(slot);
  }

  /** Ends every entry. The instance is freed once their last notices have been delivered. */
  end(): void {
    this.skeleton.forgetSkin();
    this.call("instance_unbind");
    this.state.close(() => {
      this.call("instance_drop");
      this.#handle = NONE;
      this.materials.forEach((material) => this.module.materials.release(material));
      this.materials.clear();
      this.#images?.forEach((images) => images.forEach((texture) => this.#releaseImage(texture)));
      this.resource.release();
    });
  }

  #releaseImage(texture: SpineTexture): void {
    this.module.textures.release(texture);
    texture.release();
  }
}
