import { SpineTexture } from "@rachis/core";
import { type Placed, Sprite } from "@rachis/webgl";
import type { Spot } from "./page.js";

const COLORS = [
  [1, 0.82, 0.24, 1],
  [1, 0.4, 0.55, 1],
  [0.35, 0.9, 0.8, 1],
  [1, 1, 1, 1],
] as const;
const STAR_PIXELS = 64;
const SECONDS = 0.9;
/** In sizes of the burst's spot, per second squared. */
const GRAVITY = 7;

interface Star {
  readonly art: Sprite;
  readonly from: Spot;
  readonly angle: number;
  readonly speed: number;
  age: number;
}

/** Bursts of stars. They share one image, so all are one draw call. */
export class Confetti {
  readonly #sprites: Sprite[];
  #stars: Star[] = [];

  constructor() {
    const texture = new SpineTexture(paintStar());
    this.#sprites = COLORS.map((color) => Object.assign(new Sprite(texture), { color }));
  }

  burst(from: Spot, count: number): void {
    for (let index = 0; index < count; index++) {
      const art = this.#sprites[index % COLORS.length];
      const angle = ((index + Math.random()) / count) * 2 * Math.PI;
      this.#stars.push({ art, from: { ...from }, angle, speed: 1.5 + 2.5 * Math.random(), age: 0 });
    }
  }

  update(seconds: number): void {
    this.#stars = this.#stars.filter((star) => (star.age += seconds) < SECONDS);
  }

  get placed(): Placed[] {
    return this.#stars.map(({ art, from, angle, speed, age }) => ({
      art,
      x: from.x + from.size * Math.cos(angle) * speed * age,
      y: from.y + from.size * ((Math.sin(angle) * speed + 2) * age - (GRAVITY / 2) * age ** 2),
      scale: ((from.size * 0.45) / STAR_PIXELS) * Math.sqrt(1 - age / SECONDS),
      rotation: angle * 200 * (1 + age),
    }));
  }
}

/** A white star. Clear texels are white too, or filtering would darken its edge. */
function paintStar(): ImageData {
  const radius = STAR_PIXELS / 2;
  const context = Object.assign(document.createElement("canvas"), {
    width: STAR_PIXELS,
    height: STAR_PIXELS,
  }).getContext("2d")!;
  for (let corner = 0; corner < 10; corner++) {
    const [angle, reach] = [(corner * Math.PI) / 5, radius * (corner % 2 ? 0.4 : 0.8)];
    context.lineTo(radius + Math.sin(angle) * reach, radius - Math.cos(angle) * reach);
  }
  context.closePath();
  Object.assign(context, { lineJoin: "round", lineWidth: 8 }).stroke();
  context.fill();
  const image = context.getImageData(0, 0, STAR_PIXELS, STAR_PIXELS);
  for (let offset = 0; offset < image.data.length; offset += 4) image.data.fill(255, offset, offset + 3);
  return image;
}
