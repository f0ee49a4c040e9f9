// The work that is timed in Node. It is written once, since rachis and spine-ts 4.2 share most of their names.

import { behindStar, readRig } from "./rigs.mjs";

/** @import { SpineAnimationRenderer as Instance, SpineResource } from "@rachis/core/measure" */
/** @import { Player } from "./rachis.mjs" */
/** @import { Rig } from "./rigs.mjs" */

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {Rig} rig
 * @property {number} count How many operations one repeat holds.
 * @property {boolean} [alone] Whether spine-ts cannot do it.
 * @property {(player: Player) => () => number} prepare Returns a repeat, which gives a number to compare results by.
 */
/** @typedef {{ player: Player, resource: SpineResource, instance: Instance }} Actor */
/** @typedef {(actor: Actor) => ((tick: number) => number | void) | void} Script Starts an instance, and returns its work. */

const FRAME = 1 / 60;
const CROWDS = [1, 500];
const OUTFITS = ["full-skins/boy", "full-skins/girl", "full-skins/girl-blue-cape", "full-skins/girl-spring-dress"];
const GARMENTS = [
  ["skin-base"],
  ["hair/blue", "hair/brown", "hair/pink", "hair/short-red"],
  ["clothes/dress-blue", "clothes/dress-green", "clothes/hoodie-orange"],
  ["legs/boots-pink", "legs/boots-red"],
];

/** @type {(...animations: string[]) => (actor: Actor) => void} */
const loop =
  (...animations) =>
  ({ instance }) =>
    animations.forEach((animation, track) => instance.state.setAnimation(track, animation, true));

/** @type {Record<string, Script>} */
const SPINEBOY = {
  frame: loop("run"),
  "crossfades, six deep"({ resource, instance }) {
    const animations = ["walk", "run", "idle", "jump", "hoverboard"];
    resource.stateData.defaultMix = 0.5;
    // spine-ts reads the first entry's mix duration where it should read a later one's, so they are made equal.
    instance.state.setAnimation(0, "run", true).mixDuration = 0.5;
    return (tick) => void (tick % 5 || instance.state.setAnimation(0, animations[(tick / 5) % 5], true));
  },
  "eight tracks, weighted each frame"({ instance }) {
    const animations = ["idle", "walk", "run", "jump", "hoverboard", "idle-turn", "aim", "shoot"];
    const entries = animations.map((animation, track) => instance.state.setAnimation(track, animation, true));
    return (tick) => entries.forEach((entry, track) => (entry.alpha = track ? ((tick + track) % 10) / 20 + 0.1 : 1));
  },
  "event listeners"({ instance }) {
    let heard = 0;
    instance.state.addListener({ event: (_, { data }) => (heard += data.name.length), complete: () => heard++ });
    instance.state.setAnimation(0, "run", true).timeScale = 10;
    return () => heard;
  },
  "four signals"({ player, instance }) {
    let heard = 0;
    instance.state.setAnimation(0, "run", true);
    player.listen(instance, () => heard++);
    return () => heard;
  },
  "aiming: find, convert, write, read"({ instance }) {
    const [{ skeleton, state }, point] = [instance, { x: 0, y: 0 }];
    state.setAnimation(0, "run", true);
    state.setAnimation(1, "aim", true);
    return (tick) => {
      const target = /** @type {import("@rachis/core").SpineBone} */ (skeleton.findBone("crosshair"));
      point.x = 400;
      point.y = tick % 600;
      if (tick > 1) target.parent?.worldToLocal(point);
      target.x = point.x;
      target.y = point.y;
      return (skeleton.findBone("gun-tip")?.worldX ?? 0) + (state.getCurrent(0)?.trackTime ?? 0);
    };
  },
  "every bone read and written"({ instance }) {
    const { bones } = instance.skeleton;
    instance.state.setAnimation(0, "run", true);
    return (tick) => {
      let sum = 0;
      for (const bone of bones) {
        sum += bone.worldX + bone.worldY;
        bone.shearX = tick % 2;
      }
      return sum;
    };
  },
  "attachment and colour changes"({ instance: { skeleton, state } }) {
    state.setAnimation(0, "run", true);
    return (tick) => {
      skeleton.setAttachment("mouth", tick % 2 ? "mouth-grind" : "mouth-oooo");
      skeleton.findSlot("head")?.color.set(1, (tick % 10) / 10, 1, 1);
      skeleton.x = tick % 100;
    };
  },
};

/** @type {Record<string, Script>} */
const MIX_AND_MATCH = {
  "a skin change each frame"({ instance: { skeleton, state } }) {
    state.setAnimation(0, "dance", true);
    return (tick) => {
      skeleton.setSkinByName(OUTFITS[tick % OUTFITS.length]);
      skeleton.setSlotsToSetupPose();
    };
  },
  "a composed skin each frame"({ player, resource, instance: { skeleton, state } }) {
    const garments = GARMENTS.map((names) => names.flatMap((name) => resource.skeletonData.findSkin(name) ?? []));
    state.setAnimation(0, "dance", true);
    return (tick) => {
      const skin = player.createSkin(resource);
      for (const choices of garments) skin.addSkin(choices[tick % choices.length]);
      skeleton.setSkin(skin);
      skeleton.setSlotsToSetupPose();
    };
  },
};

/** Questions about a posed spineboy, which are timed without a frame. @type {Record<string, Script>} */
const QUESTIONS = {
  bounds: (actor) => () => actor.player.width(actor.instance),
  "hit test, bounding boxes": (actor) => () => +actor.player.hit(actor.instance, 60, 520, "boundingboxes"),
  "hit test, triangles": (actor) => (tick) => +actor.player.hit(actor.instance, 0, (tick * 37) % 800, "triangles"),
};

/**
 * A case for each size of crowd. In a repeat, each instance does its script's work and then, if it `plays`, a frame.
 * @type {(name: string, rig: Rig, script: Script, plays?: boolean) => Case[]}
 */
function crowds(name, rig, script, plays = true) {
  return CROWDS.map((count) => ({
    name: `${name} × ${count}`,
    rig,
    count,
    alone: name.endsWith("triangles"),
    prepare(player) {
      const resource = player.load(rig);
      const instances = Array.from({ length: count }, () => player.spawn(resource));
      const work = instances.map((instance) => script({ player, resource, instance }));
      instances.forEach((instance, index) => player.frame(instance, (index * 0.618034) % 1));
      let tick = 0;
      return () => {
        let result = 0;
        tick++;
        for (let index = 0; index < count; index++) {
          result += work[index]?.(tick + index) ?? 0;
          if (plays) player.frame(instances[index], FRAME);
        }
        return result;
      };
    },
  }));
}

/** @type {(folder: string, name: "coin" | "spineboy" | "mix-and-match", animation: string) => Case[]} */
function lifetimes(folder, name, animation) {
  const [binary, json] = [readRig(folder, name), readRig(folder, name, true)];
  /** @type {(title: string, rig: Rig, prepare: Case["prepare"]) => Case} */
  const single = (title, rig, prepare) => ({ name: `${title}, ${name}`, rig, count: 1, prepare });
  /** @type {(title: string, rig: Rig) => Case} */
  const load = (title, rig) =>
    single(title, rig, (player) => () => {
      const resource = player.load(rig);
      player.free(resource);
      return resource.skeletonData.animations.length;
    });
  /** @type {(player: Player, resource: SpineResource, plays: boolean) => number} */
  function live(player, resource, plays) {
    const instance = player.spawn(resource);
    instance.state.setAnimation(0, animation, true);
    if (plays) player.frame(instance, FRAME);
    player.free(instance);
    return 0;
  }
  return [
    load("load binary", binary),
    load("load JSON", json),
    single("bytes to first frame", binary, (player) => () => {
      const resource = player.load(binary);
      live(player, resource, true);
      player.free(resource);
      return 0;
    }),
    single("spawn and dispose", binary, (player) => live.bind(null, player, player.load(binary), false)),
    // Its default skin shows nothing, and spine-ts does not look for another.
    ...(name === "mix-and-match"
      ? []
      : [single("pooled, fitted spawn", binary, (player) => player.borrow.bind(null, player.load(binary), animation))]),
  ];
}

/**
 * @param {string} folder Of the examples.
 * @returns {Case[]}
 */
export function cases(folder) {
  const [spineboy, diamond] = [readRig(folder, "spineboy"), readRig(folder, "diamond")];
  const [dressed, starred] = [readRig(folder, "mix-and-match"), behindStar(readRig(folder, "spineboy", true), 16)];
  return [
    ...lifetimes(folder, "coin", "animation"),
    ...lifetimes(folder, "spineboy", "run"),
    ...lifetimes(folder, "mix-and-match", "dance"),
    ...Object.entries(SPINEBOY).flatMap(([name, script]) => crowds(name, spineboy, script)),
    ...Object.entries(MIX_AND_MATCH).flatMap(([name, script]) => crowds(name, dressed, script)),
    ...Object.entries(QUESTIONS).flatMap(([name, script]) => crowds(name, spineboy, script, false)),
    ...crowds("deform", readRig(folder, "goblins"), ({ instance }) => {
      instance.skeleton.setSkinByName("goblin");
      instance.state.setAnimation(0, "walk", true);
    }),
    ...crowds("concave clipping", starred, loop("run")),
    ...crowds("animated concave clipping", starred, loop("run", "pulse")),
    ...crowds("sequences", diamond, loop("idle-still")),
    ...crowds("sliders", diamond, loop("idle-rotating")),
  ];
}
