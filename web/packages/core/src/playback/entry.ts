import type { Binding } from "../binding.js";
import type { EventData, SpineAnimation } from "../data.js";
import { Fields, defineFields } from "../wasm/fields.js";

/** An event key that an entry passed. */
export interface SpineEvent {
  readonly data: EventData;
  /** The key's time in its animation. */
  readonly time: number;
  readonly intValue: number;
  readonly floatValue: number;
  readonly volume: number;
  readonly balance: number;
  readonly stringValue: string;
}

/** Callbacks are synchronous. They may play, queue, rebind or destroy, and what that causes is delivered after them. */
export interface AnimationStateListener {
  /** The entry became its track's current one. */
  start?(entry: TrackEntry): void;
  /** Another took its place. It may still be fading out. */
  interrupt?(entry: TrackEntry): void;
  /** It will never be applied again. */
  end?(entry: TrackEntry): void;
  /** Its last callback: afterwards, using it throws. */
  dispose?(entry: TrackEntry): void;
  /** It reached its end, or the end of a loop. */
  complete?(entry: TrackEntry): void;
  event?(entry: TrackEntry, event: SpineEvent): void;
}

/** How a crossfade's weight rises over its duration. */
export const MixCurve = { Linear: 0, Smooth: 1, SlowFast: 2, FastSlow: 3, Circle: 4 } as const;
export type MixCurve = (typeof MixCurve)[keyof typeof MixCurve];

/** How an entry combines with the tracks below. */
export const MixBlend = { replace: 2, add: 3 } as const;
export type MixBlend = (typeof MixBlend)[keyof typeof MixBlend];

/** The fields after those that can be set. */
const [ANIMATION_TIME, IS_COMPLETE, WAS_APPLIED] = [20, 21, 22];

/** One playing or queued animation. Times are in seconds, and changes show in the next update. */
export class TrackEntry extends Fields {
  /** The track time at which it leaves its track. Infinite by default: the last frame stays. */
  declare trackEnd: number;
  /** For a queued entry, the track time of the one before at which it starts; else the wait before it plays. */
  declare delay: number;
  declare animationStart: number;
  declare animationEnd: number;
  /** Its speed. It cannot be negative: use `reverse`. */
  declare timeScale: number;
  /** Its weight over the tracks below, from 0 to 1. */
  declare alpha: number;
  /** How long it takes to fade in, and how much of that has passed. */
  declare mixDuration: number;
  declare mixTime: number;
  /** While it fades out, its events, attachment keys and draw order keys apply up to these shares of the crossfade. */
  declare eventThreshold: number;
  declare mixAttachmentThreshold: number;
  declare mixDrawOrderThreshold: number;
  /** Its attachment keys apply only at this weight or more. */
  declare alphaAttachmentThreshold: number;
  declare loop: boolean;
  declare reverse: boolean;
  /** Whether it is added to the tracks below. */
  declare additive: boolean;
  /** Before 4.3: whether the entry before it keeps its full weight during the crossfade. */
  declare holdPrevious: boolean;
  /** Whether mixed rotations take the short way in each frame. */
  declare shortestRotation: boolean;
  /** How long it has played, at its own time scale. Set it to seek. */
  declare trackTime: number;
  declare mixCurve: MixCurve;
  /** How far it has faded in, from 0 to 1. */
  declare readonly mix: number;
  readonly trackIndex: number;
  /** Null for the empty animation. */
  readonly animation: SpineAnimation | null;
  /** Called before the state's listeners. */
  listener: AnimationStateListener | null = null;
  readonly #binding: Binding;
  #handle: number | undefined;

  /** @internal */
  constructor(binding: Binding, handle: number, trackIndex: number, animation: SpineAnimation | null) {
    super();
    this.trackIndex = trackIndex;
    this.animation = animation;
    this.#binding = binding;
    this.#handle = handle;
  }

  get disposed(): boolean {
    return this.#handle === undefined;
  }

  /** The same as `additive`. */
  get mixBlend(): MixBlend {
    return this.additive ? MixBlend.add : MixBlend.replace;
  }

  set mixBlend(blend: MixBlend) {
    this.additive = blend === MixBlend.add;
  }

  /** The entry queued after it. */
  get next(): TrackEntry | null {
    return this.#neighbour(1);
  }

  /** The entry that it is fading in from. */
  get mixingFrom(): TrackEntry | null {
    return this.#neighbour(-1);
  }

  /** Where in the animation it is, before `reverse` is taken into account. */
  getAnimationTime(): number {
    return this.read(ANIMATION_TIME);
  }

  /** Whether it has played through at least once. */
  isComplete(): boolean {
    return this.read(IS_COMPLETE) > 0;
  }

  wasApplied(): boolean {
    return this.read(WAS_APPLIED) > 0;
  }

  /** @internal */
  read(field: number): number {
    return this.#binding.call("entry_get", this.#liveHandle).skip(field).number();
  }

  /** @internal */
  write(field: number, value: number): void {
    this.#binding.call("entry_set", this.#liveHandle, field, value);
  }

  /** @internal */
  invalidate(): void {
    this.#handle = undefined;
    this.listener = null;
  }

  get #liveHandle(): number {
    if (this.#handle === undefined) throw new Error("this entry has been disposed");
    return this.#handle;
  }

  #neighbour(step: number): TrackEntry | null {
    const reply = this.#binding.call("entry_neighbour", this.#liveHandle, step);
    return reply.more ? this.#binding.state.readEntry(reply) : null;
  }
}

defineFields(
  TrackEntry,
  "trackEnd delay animationStart animationEnd timeScale alpha mixDuration mixTime eventThreshold " +
    "mixAttachmentThreshold mixDrawOrderThreshold alphaAttachmentThreshold " +
    "loop? reverse? additive? holdPrevious? shortestRotation? trackTime mixCurve mix",
);
