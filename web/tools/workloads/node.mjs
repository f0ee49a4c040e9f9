// The rows that are timed in Node.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as rachis from "./rachis.mjs";
import * as spineTs from "./spine-ts.mjs";
import { cpuTime, race } from "./timing.mjs";

/** @import { Player } from "./rachis.mjs" */
/** @import { Row, Settings } from "./run.mjs" */

const CHECKED_REPEATS = 20;
const START_UP = "start-up to first frame, in a new process";

/**
 * @param {Settings} settings
 * @returns {AsyncGenerator<Row>}
 */
export async function* nodeRows(settings) {
  const { examples, peers, rounds, pattern } = settings;
  if (pattern.test(START_UP)) yield [START_UP, startUp("rachis", settings), startUp("spine-ts", settings)];

  // Each runtime gets its own copy of the cases, so that the compiler sees only its objects there, as in a game.
  /** @type {(copy: string) => Promise<import("./cases.mjs").Case[]>} */
  const copyOfCases = async (copy) => (await import(`./cases.mjs?${copy}`)).cases(examples);
  const [ourCases, theirCases, ours] = [await copyOfCases("ours"), await copyOfCases("theirs"), await rachis.start()];
  /** @type {Record<string, Player>} */
  const theirs = { 4.2: await spineTs.start(peers, "4.2"), 4.3: await spineTs.start(peers, "4.3") };

  for (const [index, { name, rig, count, alone, prepare }] of ourCases.entries()) {
    if (!pattern.test(name)) continue;
    const repeats = [prepare(ours), ...(alone ? [] : [theirCases[index].prepare(theirs[rig.version])])];
    if (!alone) checkAgreement(name, outcome(ours, repeats[0]), outcome(theirs[rig.version], repeats[1]));
    const [our, their] = await race(repeats.map(timed), rounds);
    yield [name, our / count, their / count];
  }
}

/** @type {(repeat: () => number) => (repeats: number) => number} */
const timed = (repeat) => (repeats) => {
  const start = cpuTime();
  for (let done = 0; done < repeats; done++) repeat();
  return cpuTime() - start;
};

/**
 * What some repeats end with: their result, and the extent of the last drawing.
 * @type {(player: Player, repeat: () => number) => number[]}
 */
function outcome(player, repeat) {
  const results = Array.from({ length: CHECKED_REPEATS }, repeat);
  const positions = [0, ...player.positions()];
  return [results[CHECKED_REPEATS - 1], Math.min(...positions), Math.max(...positions)];
}

/** @type {(name: string, ours: number[], theirs: number[]) => void} */
function checkAgreement(name, ours, theirs) {
  if (ours.every((number, index) => Math.abs(number - theirs[index]) <= Math.abs(number) / 100)) return;
  throw new Error(`the runtimes disagree on "${name}": ${ours} against ${theirs}`);
}

/** @type {(runtime: string, settings: Settings) => number} */
function startUp(runtime, { examples, peers, rounds }) {
  const args = [fileURLToPath(new URL("start-up.mjs", import.meta.url)), runtime, examples, peers];
  return Math.min(...Array.from({ length: rounds }, () => Number(execFileSync(process.execPath, args))));
}
