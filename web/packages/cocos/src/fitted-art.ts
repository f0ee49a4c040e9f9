import type { Bounds, GeometryRuntime } from "@rachis/core/measure";
import { type Component, type Material, Node, type Sprite, type SpriteFrame, type sp } from "cc";
import { SkeletonArt, SpriteArt } from "./art.js";
import { type Layout, type Look, boxOf, setBox } from "./layout.js";
import { type SkeletonMeasure, measureSkeleton, readDrawnBounds, readHeaderBounds } from "./measure.js";

/** The components of an object. Each kind of art is on a child node of its own, and either may be left out. */
export interface ArtParts {
  /** Any component of the root node, which gets the touch area and never moves. */
  host: Component;
  skeleton?: sp.Skeleton | null;
  sprite?: Sprite | null;
  /** Materials of the two outline effects. They are copied, and never changed. */
  skeletonOutline?: Material | null;
  spriteOutline?: Material | null;
}

export interface ShowOptions extends Look {
  /** With false, the art is measured and placed, and never seen. */
  visible?: boolean;
}

export interface SkeletonOptions extends ShowOptions {
  /** By default, the first that shows something. */
  skin?: string;
  /** Loops once the art is fitted. It is measured if the setup pose shows nothing. */
  animation?: string;
  /** Whether to fall back, last of all, to the box in the export's header. */
  header?: boolean;
  /** Called once the art is fitted, at once or a frame later; not if the object has been reused by then. */
  onFitted?: (fitting: Fitting) => void;
}

/** How a skeleton was measured and placed. */
export type Fitting = SkeletonMeasure & Layout;

/** Shows one skeleton or sprite at a time on a pooled object: fitted, centred, tappable, and optionally outlined. */
export class FittedArt {
  readonly #runtime: GeometryRuntime;
  readonly #host: Component;
  readonly #authoredBox: Bounds;
  readonly #skeleton: SkeletonArt | undefined;
  readonly #sprite: SpriteArt | undefined;
  #token = 0;
  #recycled = true;

  /** Make it once for an object, before anything changes the nodes. It frees its materials with the root node. */
  constructor(runtime: GeometryRuntime, { host, skeleton, sprite, skeletonOutline, spriteOutline }: ArtParts) {
    if (skeleton?.node === host.node || sprite?.node === host.node) {
      throw new Error("the art must be on a child node, because fitting moves it");
    }
    this.#runtime = runtime;
    this.#host = host;
    this.#authoredBox = boxOf(host.node);
    this.#skeleton = skeleton ? new SkeletonArt(runtime, skeleton, skeletonOutline) : undefined;
    this.#sprite = sprite ? new SpriteArt(runtime, sprite, spriteOutline) : undefined;
    host.node.once(Node.EventType.NODE_DESTROYED, () => this.destroy());
  }

  /** Changes whenever the object shows something else, or is recycled. */
  get token(): number {
    return this.#token;
  }

  /** Whether the object is still as it was when a token was taken. Work that runs later asks this first. */
  isCurrent(token: number): boolean {
    return !this.#recycled && token === this.#token;
  }

  /**
   * Shows a skeleton, and returns how it was fitted. If its export gives no bounds, this returns null, and the
   * skeleton is drawn unseen for a frame and fitted to that.
   */
  showSkeleton(data: sp.SkeletonData, options: SkeletonOptions = {}): Fitting | null {
    const art = this.#skeleton ?? missing("skeleton");
    const measure = measureSkeleton(this.#runtime, data, options);
    const token = this.#occupy();
    art.set(data, measure.skin);
    if (measure.bounds) return this.#fitSkeleton(art, measure, options);

    art.conceal();
    this.#host.scheduleOnce(() => {
      if (!this.isCurrent(token)) return;
      const drawn = readDrawnBounds(art.component);
      const bounds = drawn ?? (options.header ? readHeaderBounds(art.component) : null);
      art.reveal();
      this.#fitSkeleton(art, { ...measure, bounds, source: bounds && (drawn ? "drawn" : "header") }, options);
    }, 0);
    return null;
  }

  /** Shows a sprite, trimmed to its opaque pixels, and returns where it went. */
  showSprite(frame: SpriteFrame, options: ShowOptions = {}): Layout {
    const art = this.#sprite ?? missing("sprite");
    this.#occupy();
    return this.#finish(art.component.node, art.show(frame, options), options);
  }

  /** Empties the object for its pool. It keeps its outline materials, and nothing of the art. */
  recycle(): void {
    this.#retire();
    this.#skeleton?.reset();
    this.#sprite?.reset();
    setBox(this.#host.node, this.#authoredBox);
  }

  /** Frees its outline materials. Destroying the root node does this too. */
  destroy(): void {
    this.#retire();
    this.#skeleton?.destroy();
    this.#sprite?.destroy();
  }

  #retire(): void {
    this.#token++;
    this.#recycled = true;
  }

  /** Starts from what a new object has, and returns the new token. */
  #occupy(): number {
    this.recycle();
    this.#recycled = false;
    return this.#token;
  }

  #fitSkeleton(art: SkeletonArt, measure: SkeletonMeasure, options: SkeletonOptions): Fitting {
    const layout = art.place(measure.bounds, options);
    if (options.animation !== undefined) art.component.setAnimation(0, options.animation, true);
    const fitting = { ...measure, ...this.#finish(art.component.node, layout, options) };
    options.onFitted?.(fitting);
    return fitting;
  }

  #finish(artNode: Node, layout: Layout, { visible = true }: ShowOptions): Layout {
    setBox(this.#host.node, layout.touchArea ?? this.#authoredBox);
    artNode.active = visible;
    return layout;
  }
}

function missing(part: string): never {
  throw new Error(`this FittedArt was given no ${part} component`);
}
