import type { Placed } from "@rachis/webgl";
import { type Figure, FRAME_SIZE } from "./figure.js";
import { type Spot, spotOf } from "./page.js";

/** A slightly underdamped spring: it arrives in about 0.3 s and overshoots a little. */
const [STIFFNESS, DAMPING] = [190, 19];
/** Degrees of lean for each own width a second that it moves sideways. */
const LEAN = 1.6;

/** A figure that springs toward an element of the page. */
export class Actor {
  /** How much of its element it fills. */
  zoom = 0.96;
  /** Seconds before it starts to grow. */
  delay = 0;
  readonly spot: Spot;
  readonly #speed: Spot = { x: 0, y: 0, size: 0 };

  /** It starts at its element, with no size. */
  constructor(
    readonly kind: number,
    public figure: Figure,
    public home: Element,
  ) {
    this.spot = { ...spotOf(home), size: 0 };
  }

  update(seconds: number): void {
    this.figure.update(seconds);
    if ((this.delay -= seconds) > 0) return;
    const goal = spotOf(this.home);
    goal.size *= this.zoom;
    for (const key of ["x", "y", "size"] as const) {
      // Implicit Euler, which stays stable through a long frame.
      const pull = STIFFNESS * (goal[key] - this.spot[key]);
      this.#speed[key] = (this.#speed[key] + pull * seconds) / (1 + DAMPING * seconds + STIFFNESS * seconds ** 2);
      this.spot[key] += this.#speed[key] * seconds;
    }
  }

  /** Whether a point of the stage is in its art's touch area. */
  touches(x: number, y: number): boolean {
    const scale = this.#scale;
    return scale > 0 && this.figure.touches((x - this.spot.x) / scale, (y - this.spot.y) / scale);
  }

  get placed(): Placed {
    const { x, y, size } = this.spot;
    return { art: this.figure.art, x, y, scale: this.#scale, rotation: (-LEAN * this.#speed.x) / Math.max(size, 30) };
  }

  get #scale(): number {
    return Math.max(this.spot.size, 0) / FRAME_SIZE;
  }
}
