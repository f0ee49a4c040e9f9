import {
  type Bounds,
  type Material,
  type Outline,
  SpinePool,
  type SpineResource,
  type SpineRuntime,
  type SpineTexture,
  contains,
} from "@rachis/core";
import { type Art, Sprite } from "@rachis/webgl";

/** The side of the square that all art is fitted into, whatever size it was made at. */
export const FRAME_SIZE = 100;
const OUTLINE: Outline = { relativeWidth: 0.04 };

/** One fitted, outlined piece of art. */
export interface Figure {
  readonly art: Art;
  update(seconds: number): void;
  /** Whether a point of its frame is in its touch area. */
  touches(x: number, y: number): boolean;
  /** Plays a reaction, if the art has one for the mood. */
  react(mood: Mood): void;
  recycle(): void;
}

/** What a kind of tile looks like. */
export interface Look {
  spawn(): Figure;
  /** Frees the art. Recycle its figures first. */
  destroy(): void;
}

/** The animation names to try for each mood. Uploaded art may have any, or none. */
const MOODS = { cheer: ["attack", "jump", "shoot", "action"], pop: ["pop", "death", "hit"] };
const RESTING = ["idle", "walk", "run"];
export type Mood = keyof typeof MOODS;

/** Every skeleton on the stage comes from here, whatever its version. */
export const pool = new SpinePool();

/** A look that takes over a skeleton resource. With no skin given, it wears the first that shows something. */
export function skeletonLook(resource: SpineResource, skin?: string, material?: Material): Look {
  const data = resource.skeletonData;
  const firstOf = (names: string[]) => names.map((name) => data.findAnimation(name)).find((found) => found);
  const resting = firstOf(RESTING) ?? data.animations.find(({ duration }) => duration > 0);
  resource.stateData.defaultMix = 0.12;
  const spawn = (): Figure => {
    const art = pool.spawn(resource, FRAME_SIZE, { skin, animation: resting?.name, outline: OUTLINE });
    const { state } = art.renderer;
    if (material) art.renderer.setMaterial(material);
    // Each starts at its own moment, so that neighbours do not move in step.
    if (resting) state.setAnimation(0, resting, true).trackTime = Math.random() * resting.duration;
    return {
      art,
      update: (seconds) => art.renderer.update(seconds),
      touches: (x, y) => art.touches(x, y),
      react(mood) {
        const reaction = firstOf(MOODS[mood]);
        if (!reaction || !resting) return;
        state.setAnimation(0, reaction, false);
        state.addAnimation(0, resting, true);
      },
      recycle: () => pool.recycle(art),
    };
  };
  return { spawn, destroy: () => resource.destroy() };
}

/** A look that takes over a texture, and shows one region of it. A sprite has no state, so its figures share one. */
export function imageLook(runtime: SpineRuntime, texture: SpineTexture, region: Bounds): Look {
  const art = new Sprite(texture, region).fit(runtime, FRAME_SIZE, OUTLINE);
  const nothing = () => {};
  const touches = (x: number, y: number) => contains(art.placement!.touchArea!, x, y);
  return {
    spawn: () => ({ art, touches, update: nothing, react: nothing, recycle: nothing }),
    destroy: () => texture.release(),
  };
}
