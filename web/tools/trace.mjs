// Plays a scenario through the TypeScript API, and prints what `rachis trace` prints: node web/tools/trace.mjs SCENARIO

import { GeometryRuntime, SpineGeometry } from "@rachis/core/measure";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { backendFor } from "./backend.mjs";
import { play } from "./trace-steps.mjs";

/** @import { SpineAnimationRenderer, SpineEvent, TrackEntry, Part } from "@rachis/core/measure" */

const BLENDS = ["normal", "additive", "multiply", "screen"];

/**
 * Adds every callback of an instance to a list.
 * @param {SpineAnimationRenderer} instance
 * @param {object[]} callbacks
 */
function record({ state }, callbacks) {
  for (const type of ["start", "interrupt", "end", "dispose", "complete", "event"]) {
    const note = (/** @type {TrackEntry} */ entry, /** @type {SpineEvent | undefined} */ event) =>
      callbacks.push({
        type,
        track: entry.trackIndex,
        animation: entry.animation?.name ?? null,
        ...(event && {
          name: event.data.name,
          int: event.intValue,
          float: event.floatValue,
          string: event.stringValue,
        }),
      });
    state.addListener({ [type]: note });
  }
}

/**
 * @param {SpineAnimationRenderer} instance
 * @param {SpineGeometry} geometry
 * @param {Part} part
 */
function drawOf({ skeleton }, geometry, { slot, firstVertex, vertexCount, firstIndex, indexCount }) {
  const batch = geometry.batches.find(({ start, count }) => firstIndex < start + count);
  const pairs = (/** @type {Float32Array} */ stream) => [
    ...stream.subarray(firstVertex * 2, (firstVertex + vertexCount) * 2),
  ];
  const color = (/** @type {Uint8Array} */ stream) =>
    [0, 1, 2, 3].map((channel) => stream[firstVertex * 4 + channel] / 255);
  const dark = color(geometry.dark);
  return {
    slot: skeleton.slots[slot].name,
    attachment: skeleton.slots[slot].attachment?.name,
    page: batch?.texture.page.name,
    blend: batch && BLENDS[batch.blendMode],
    light: color(geometry.light),
    dark: dark[3] > 0 ? dark.slice(0, 3) : null,
    positions: pairs(geometry.positions),
    uvs: pairs(geometry.uvs),
    triangles: Array.from(geometry.indices.subarray(firstIndex, firstIndex + indexCount), (at) => at - firstVertex),
  };
}

/**
 * The box of the positions. Unlike `geometry.bounds`, it may have no area.
 * @param {Float32Array} positions
 */
function boxOf(positions) {
  if (positions.length === 0) return null;
  const axes = [0, 1].map((axis) => positions.filter((_, at) => at % 2 === axis).sort());
  return [0, -1].flatMap((end) => axes.map((sorted) => sorted.at(end)));
}

/**
 * @param {SpineAnimationRenderer} instance
 * @param {SpineGeometry} geometry
 */
function sample(instance, geometry) {
  geometry.draw(instance);
  const active = instance.skeleton.bones.filter((bone) => bone.active);
  return {
    bones: Object.fromEntries(
      active.map(({ name, a, b, c, d, worldX, worldY }) => [name, [a, b, c, d, worldX, worldY]]),
    ),
    draws: geometry.parts.map((part) => drawOf(instance, geometry, part)),
    bounds: boxOf(geometry.positions),
  };
}

/** @param {string} path */
async function trace(path) {
  const scenario = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  const [skeleton, atlas] = [scenario.skeleton, scenario.atlas].map((file) =>
    readFileSync(resolve(dirname(path), file)),
  );
  const runtime = await GeometryRuntime.create({ spine: await backendFor(scenario.version) });
  const instance = runtime.parseGeometryOnly({ skeleton, atlas, scale: scenario.scale }).instantiate();
  const geometry = new SpineGeometry();
  const [callbacks, lines] = /** @type {object[][]} */ ([[], []]);
  record(instance, callbacks);
  for (const step of scenario.steps) {
    if (step.op === "sample") lines.push({ ...sample(instance, geometry), callbacks: callbacks.splice(0) });
    else play(step, instance);
  }
  // Nothing is printed unless every step succeeds.
  process.stdout.write(lines.map((line) => JSON.stringify(line) + "\n").join(""));
}

try {
  if (process.argv.length !== 3) throw new Error("usage: node web/tools/trace.mjs SCENARIO");
  await trace(process.argv[2]);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
