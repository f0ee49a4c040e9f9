import type { Binding } from "../binding.js";
import type { SlotData } from "../data.js";
import { Fields } from "../wasm/fields.js";
import type { SpineBone } from "./bone.js";
import { SpineColor } from "./color.js";

const ATTACHMENT_TYPES = ["region", "mesh", "boundingbox", "path", "point", "clipping"] as const;

/** An attachment of a resource. */
export interface SpineAttachment {
  /** Its own name. */
  readonly name: string;
  /** The name that its skin files it under, and that `setAttachment` takes. */
  readonly placeholder: string;
  readonly type: (typeof ATTACHMENT_TYPES)[number];
}

/** One slot of one instance. It stays the same object until the instance is bound anew. */
export class SpineSlot extends Fields {
  readonly data: SlotData;
  readonly color: SpineColor = new SpineColor(this, 0);
  readonly #dark = new SpineColor(this, 4);
  readonly #binding: Binding;

  /** @internal */
  constructor(binding: Binding, data: SlotData) {
    super();
    this.data = data;
    this.#binding = binding;
  }

  get name(): string {
    return this.data.name;
  }

  get bone(): SpineBone {
    return this.#binding.skeleton.bones[this.data.boneData.index];
  }

  /** The colour that its black is drawn in; null without tint black. Setting it copies the colour. */
  get darkColor(): SpineColor | null {
    return this.#dark.a > 0 ? this.#dark : null;
  }

  set darkColor(color: { r: number; g: number; b: number } | null) {
    this.#dark.a = color ? 1 : 0;
    if (color) this.#dark.set(color.r, color.g, color.b);
  }

  /** What it shows. */
  get attachment(): SpineAttachment | null {
    const reply = this.#binding.call("attachment_get", this.data.index);
    if (!reply.more) return null;
    const [known, key] = [this.#binding.resource.attachments, reply.number()];
    if (!known.has(key)) {
      known.set(key, { name: reply.text(), placeholder: reply.text(), type: ATTACHMENT_TYPES[reply.number()] });
    }
    return known.get(key)!;
  }

  getAttachment(): SpineAttachment | null {
    return this.attachment;
  }

  /** Shows what the current skin, or else the default one, has under a name. Null hides the slot. */
  setAttachment(name: string | null): void {
    this.#binding.call("set_attachment", this.data.index, name);
  }

  /** Returns to the setup colour and attachment, under the current skin. */
  setToSetupPose(): void {
    this.#binding.call("slot_to_setup_pose", this.data.index);
  }

  /** x and y of its attachment's vertices in skeleton space, unclipped. A point has one, and a region none. */
  computeWorldVertices(): number[] {
    return this.#binding.call("attachment_vertices", this.data.index).numbers();
  }

  /** @internal */
  read(field: number): number {
    return this.#binding.call("slot_get", this.data.index).skip(field).number();
  }

  /** @internal */
  write(field: number, value: number): void {
    this.#binding.call("slot_set", this.data.index, field, value);
  }
}
