import type { BlendMode } from "./material.js";
import { SpineSkin } from "./skin.js";
import type { Reply } from "./wasm/reply.js";

export interface BoneData {
  readonly index: number;
  readonly name: string;
  readonly parent: BoneData | null;
  readonly length: number;
  /** The setup pose. */
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly shearX: number;
  readonly shearY: number;
}

export interface SlotData {
  readonly index: number;
  readonly name: string;
  readonly boneData: BoneData;
  readonly blendMode: BlendMode;
  /** What it shows in the setup pose. */
  readonly attachmentName: string | null;
}

const CONSTRAINT_TYPES = ["ik", "transform", "path", "physics", "slider"] as const;

export interface ConstraintData {
  readonly index: number;
  readonly name: string;
  readonly type: (typeof CONSTRAINT_TYPES)[number];
}

export interface EventData {
  readonly name: string;
  readonly audioPath: string | null;
}

export interface SpineAnimation {
  readonly name: string;
  /** In seconds. */
  readonly duration: number;
}

type Named = { readonly name: string };

/** Each is made when its list is first searched. */
const POSITIONS = new WeakMap<readonly Named[], Map<string, number>>();

/** The position of the first item with a name, in a list that never changes. Without one, it is past the end. */
export function indexNamed(items: readonly Named[], name: string): number {
  let positions = POSITIONS.get(items);
  if (!positions) {
    POSITIONS.set(items, (positions = new Map()));
    for (let index = items.length - 1; index >= 0; index--) positions.set(items[index].name, index);
  }
  return positions.get(name) ?? items.length;
}

function findNamed<Item extends Named>(items: readonly Item[], name: string): Item | null {
  return items[indexNamed(items, name)] ?? null;
}

/** What a skeleton file holds. All instances of a resource share it. */
export class SkeletonData {
  /** The editor's version tag, such as `4.2.43`. */
  readonly version: string;
  /** The box that the editor noted. It is often stale or zero: measure an instance instead. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Parents first. */
  readonly bones: readonly BoneData[];
  /** In setup order. */
  readonly slots: readonly SlotData[];
  readonly constraints: readonly ConstraintData[];
  readonly skins: readonly SpineSkin[];
  readonly events: readonly EventData[];
  readonly animations: readonly SpineAnimation[];

  /** @internal */
  constructor(reply: Reply) {
    const [text, number] = [() => reply.text(), () => reply.number()];
    const bones: BoneData[] = (this.bones = []);
    this.version = text();
    [this.x, this.y, this.width, this.height] = reply.numbers();
    reply.list((index) =>
      bones.push({
        index,
        name: text(),
        parent: bones[reply.index()] ?? null,
        length: number(),
        x: number(),
        y: number(),
        rotation: number(),
        scaleX: number(),
        scaleY: number(),
        shearX: number(),
        shearY: number(),
      }),
    );
    this.slots = reply.list((index) => ({
      index,
      name: text(),
      boneData: bones[reply.index()],
      blendMode: reply.index() as BlendMode,
      attachmentName: text() || null,
    }));
    this.constraints = reply.list((index) => ({ index, name: text(), type: CONSTRAINT_TYPES[number()] }));
    this.skins = reply.list((index) => new SpineSkin(this, text(), [index]));
    this.events = reply.list(() => ({ name: text(), audioPath: text() || null }));
    this.animations = reply.list(() => ({ name: text(), duration: number() }));
  }

  /** The skin that shows wherever the one being worn has nothing. */
  get defaultSkin(): SpineSkin | null {
    return this.findSkin("default");
  }

  findBone(name: string): BoneData | null {
    return findNamed(this.bones, name);
  }

  findSlot(name: string): SlotData | null {
    return findNamed(this.slots, name);
  }

  findSkin(name: string): SpineSkin | null {
    return findNamed(this.skins, name);
  }

  findEvent(name: string): EventData | null {
    return findNamed(this.events, name);
  }

  findAnimation(name: string): SpineAnimation | null {
    return findNamed(this.animations, name);
  }
}
