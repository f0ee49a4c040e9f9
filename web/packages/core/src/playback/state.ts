import type { Binding } from "../binding.js";
import type { SpineAnimation } from "../data.js";
import { Signal } from "../signal.js";
import type { Reply } from "../wasm/reply.js";
import { type AnimationStateListener, type SpineEvent, TrackEntry } from "./entry.js";
import { type AnimationStateData, nameOf } from "./state-data.js";

const NOTICE_KINDS = ["start", "interrupt", "end", "dispose", "complete", "event"] as const;
/** Its place in the skeleton's row of fields. */
const TIME_SCALE = 9;

/** Calls one listener with the notice being delivered. */
type Notify = (listener: AnimationStateListener | null) => void;

/** An instance's tracks, queues and crossfades. Higher tracks are applied over lower ones. Times are in seconds. */
export class AnimationState {
  readonly #binding: Binding;
  /** By handle, until they are disposed. */
  readonly #entries: (TrackEntry | undefined)[] = [];
  readonly #notices = new Signal<Notify>();
  #subscriptions?: Map<AnimationStateListener, (notify: Notify) => void>;
  /** What listeners have thrown during this delivery. */
  readonly #errors: unknown[] = [];
  #delivering = false;
  #onClosed?: () => void;

  /** @internal */
  constructor(binding: Binding) {
    this.#binding = binding;
  }

  /** The resource's crossfade durations. */
  get data(): AnimationStateData {
    return this.#binding.resource.stateData;
  }

  /** The speed of all tracks and crossfades. Unlike the instance's time scale, it leaves physics alone. */
  get timeScale(): number {
    return this.#binding.skeleton.read(TIME_SCALE);
  }

  set timeScale(timeScale: number) {
    this.#binding.skeleton.write(TIME_SCALE, timeScale);
  }

  /** The current entry of each track, up to the last that has one. */
  get tracks(): (TrackEntry | null)[] {
    const reply = this.#binding.call("tracks");
    const length = Math.max(-1, ...reply.rest(() => reply.index())) + 1;
    return Array.from({ length }, (_, track) => this.getCurrent(track));
  }

  getCurrent(track: number): TrackEntry | null {
    const reply = this.#binding.call("current_entry", track);
    return reply.more ? this.readEntry(reply) : null;
  }

  /** Plays an animation, fading from what played on the track and dropping the track's queue. */
  setAnimation(track: number, animation: SpineAnimation | string, loop = false): TrackEntry {
    return this.#played(this.#binding.call("play", track, nameOf(animation), loop, 0, false, 0));
  }

  /**
   * Queues an animation after the last one on a track. A positive delay counts from that one's start; zero or less
   * counts back from where the crossfade would end with its next completion.
   */
  addAnimation(track: number, animation: SpineAnimation | string, loop = false, delay = 0): TrackEntry {
    return this.#played(this.#binding.call("play", track, nameOf(animation), loop, 0, true, delay));
  }

  /** Fades a track out to the tracks below or the setup pose, and then clears it. */
  setEmptyAnimation(track: number, mixDuration = 0): TrackEntry {
    return this.#played(this.#binding.call("play", track, null, false, mixDuration, false, 0));
  }

  /** Queues such a fade. */
  addEmptyAnimation(track: number, mixDuration = 0, delay = 0): TrackEntry {
    return this.#played(this.#binding.call("play", track, null, false, mixDuration, true, delay));
  }

  /** Fades every track out. */
  setEmptyAnimations(mixDuration = 0): void {
    this.#binding.call("set_empty_animations", mixDuration);
    this.deliver();
  }

  /** Removes a track's entries at once. The pose stays as they left it. */
  clearTrack(track: number): void {
    this.#binding.call("clear_track", track);
    this.deliver();
  }

  clearTracks(): void {
    this.#binding.call("clear_tracks");
    this.deliver();
  }

  /** Listens to all entries. One added during a callback first hears the next notice. */
  addListener(listener: AnimationStateListener): void {
    if (this.#subscriptions?.has(listener)) return;
    const subscription = (notify: Notify) => notify(listener);
    (this.#subscriptions ??= new Map()).set(listener, subscription);
    this.#notices.on(subscription);
  }

  removeListener(listener: AnimationStateListener): void {
    const subscription = this.#subscriptions?.get(listener);
    if (subscription) this.#notices.off(subscription);
    this.#subscriptions?.delete(listener);
  }

  clearListeners(): void {
    this.#notices.removeAll();
    this.#subscriptions = undefined;
  }

  /**
   * Delivers the waiting notices, unless a delivery further up the stack will. A listener that throws does not keep
   * the others from hearing theirs: the first error is thrown at the end.
   * @internal
   */
  deliver(): void {
    if (this.#delivering) return;
    const { module, handle } = this.#binding;
    this.#delivering = true;
    for (let address; (address = module.frame.next_notice(handle));) this.#deliverOne(module.reply(address));
    this.#delivering = false;
    this.#onClosed?.();
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
  }

  /** Delivers the last notices of a binding that has ended, and then calls `free`. @internal */
  close(free: () => void): void {
    this.#onClosed = () => {
      this.clearListeners();
      free();
    };
    this.deliver();
  }

  /** @internal */
  readEntry(reply: Reply): TrackEntry {
    const handle = reply.index();
    const track = reply.index();
    const animation = reply.index();
    const { animations } = this.#binding.skeleton.data;
    return (this.#entries[handle] ??= new TrackEntry(this.#binding, handle, track, animations[animation] ?? null));
  }

  #played(reply: Reply): TrackEntry {
    const entry = this.readEntry(reply);
    this.deliver();
    return entry;
  }

  #deliverOne(notice: Reply): void {
    const kind = NOTICE_KINDS[notice.index()];
    const handle = notice.index();
    const entry = this.readEntry(notice.skip(-1));
    if (entry.listener || this.#notices.hasListeners) this.#notify(kind, entry, notice);
    if (kind !== "dispose") return;
    entry.invalidate();
    this.#entries[handle] = undefined;
  }

  #notify(kind: (typeof NOTICE_KINDS)[number], entry: TrackEntry, notice: Reply): void {
    const event = kind === "event" ? this.#readEvent(notice) : undefined;
    const notify: Notify = (listener) => {
      try {
        if (kind === "event") listener?.event?.(entry, event!);
        else listener?.[kind]?.(entry);
      } catch (error) {
        this.#errors.push(error);
      }
    };
    notify(entry.listener);
    this.#notices.invoke(notify);
  }

  #readEvent(notice: Reply): SpineEvent {
    return {
      data: this.#binding.skeleton.data.findEvent(notice.text())!,
      intValue: notice.index(),
      time: notice.number(),
      floatValue: notice.number(),
      volume: notice.number(),
      balance: notice.number(),
      stringValue: notice.text(),
    };
  }
}
