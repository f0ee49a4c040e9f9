#!/usr/bin/env node
// Plays one workload through the TypeScript API on request, so that a harness can time it in turns with other runtimes.
//
// Arguments are `key=value`, as for `rachis-bench`. It prints one JSON line of figures. Then for each input line
// `round N` it prints the nanoseconds of CPU time per instance-frame over N frames, and for `phases N` their split.

import { GeometryRuntime, SpineGeometry } from "@rachis/core/measure";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { backendFor } from "./backend.mjs";

/** @import { SpineAnimationRenderer } from "@rachis/core/measure" */
/** @typedef {{ instances: SpineAnimationRenderer[], frame: number }} Scene */

const FRAME = 1 / 60;
const SPAWN_SAMPLE = 100;

const args = Object.fromEntries(process.argv.slice(2).map((argument) => argument.split(/=(.*)/)));
const missing = ["skeleton", "atlas", "tracks"].find((key) => !args[key]);
if (missing) throw new Error(`the argument ${missing}=... is missing`);
const [tracks, count] = [args.tracks.split(","), Number(args.instances ?? 1)];
const switchEvery = args.crossfade ? Number(args.every ?? 30) : 0;

const runtime = await GeometryRuntime.create({ spine: await backendFor(args.version) });
const [skeleton, atlas] = [args.skeleton, args.atlas].map((path) => readFileSync(path));
const resource = runtime.parseGeometryOnly({ skeleton, atlas });
resource.stateData.defaultMix = Number(args.mix ?? 0);
const geometry = new SpineGeometry();

/** @param {number} number */
function spawn(number) {
  const instance = resource.instantiate();
  if (args.skin) {
    instance.skeleton.setSkinByName(args.skin);
    instance.skeleton.setSlotsToSetupPose();
  }
  for (const [track, animation] of tracks.entries()) instance.state.setAnimation(track, animation, true);
  instance.advance(((number * 0.618034) % 1) * Number(args.stagger ?? 1));
  return instance;
}

/** @param {number} length */
const spawnMany = (length) => Array.from({ length }, (_, number) => spawn(number));

/**
 * @param {Scene} scene
 * @param {number} frames
 * @param {(instance: SpineAnimationRenderer) => void} work What each instance does in each frame.
 */
function eachFrame(scene, frames, work) {
  for (let frame = 0; frame < frames; frame++) {
    let tick = ++scene.frame;
    for (const instance of scene.instances) {
      if (switchEvery && tick % switchEvery === 0) {
        instance.state.setAnimation(0, (tick / switchEvery) % 2 ? args.crossfade : tracks[0], true);
      }
      work(instance);
      tick++;
    }
  }
}

/** @param {SpineAnimationRenderer} instance */
function updateAndDraw(instance) {
  instance.update(FRAME);
  geometry.draw(instance);
}

/**
 * The least CPU time that `work` takes in some tries, in nanoseconds. Destroying what it makes is not counted.
 * @param {number} tries
 * @param {() => { destroy(): void }[] | void} work
 */
function leastNs(tries, work) {
  const time = () => {
    const start = process.cpuUsage();
    const made = work();
    const { user, system } = process.cpuUsage(start);
    made?.forEach((object) => object.destroy());
    return (user + system) * 1000;
  };
  return Math.min(...Array.from({ length: tries }, time));
}

/**
 * Plays the first frames, and averages what they draw.
 * @param {Scene} scene
 * @param {number} frames
 */
function check(scene, frames) {
  const [totals, share] = [{ vertices: 0, indices: 0, batches: 0, checksum: 0 }, 1 / (frames * count)];
  eachFrame(scene, frames, (instance) => {
    updateAndDraw(instance);
    totals.vertices += geometry.vertexCount * share;
    totals.indices += geometry.indexCount * share;
    totals.batches += geometry.batches.length * share;
    for (const coordinate of geometry.positions) totals.checksum += Math.abs(coordinate) * share;
  });
  return totals;
}

/**
 * The nanoseconds of wall time spent applying, solving and drawing.
 * @param {Scene} scene
 * @param {number} frames
 */
function phases(scene, frames) {
  const spent = [0, 0, 0];
  let clock = performance.now();
  const lap = (/** @type {number} */ phase) => (spent[phase] -= (clock - (clock = performance.now())) * 1e6);
  eachFrame(scene, frames, (instance) => {
    instance.advance(FRAME);
    instance.apply();
    lap(0);
    instance.solve();
    lap(1);
    geometry.draw(instance);
    lap(2);
  });
  return spent;
}

/** @param {Uint8Array} skeleton */
const loadUs = (skeleton) => leastNs(15, () => [runtime.parseGeometryOnly({ skeleton, atlas })]) / 1000;

const scene = { instances: spawnMany(count), frame: 0 };
const report = {
  ...check(scene, Number(args.check_frames ?? 60)),
  load_us: loadUs(skeleton),
  load_json_us: args.json ? loadUs(readFileSync(args.json)) : null,
  spawn_ns: leastNs(15, () => spawnMany(SPAWN_SAMPLE)) / SPAWN_SAMPLE,
};
console.log(JSON.stringify(report));

for await (const line of createInterface({ input: process.stdin })) {
  const [command, frames] = [line.split(" ")[0], Number(line.split(" ")[1])];
  eachFrame(scene, 1, updateAndDraw);
  if (command === "phases") console.log(JSON.stringify(phases(scene, frames).map((ns) => ns / (frames * count))));
  else console.log(leastNs(1, () => eachFrame(scene, frames, updateAndDraw)) / (frames * count));
}
