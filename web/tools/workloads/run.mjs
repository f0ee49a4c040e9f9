#!/usr/bin/env node
// Times many kinds of work through the built packages, beside spine-ts, and prints a table of CPU microseconds.
//
//   node run.mjs --examples FOLDER --peers FOLDER [--rounds N] [PATTERN]
//
// `--examples` holds Spine's examples, as `4.2/spineboy/spineboy-pro.skel`. `docs/web.md` tells what to
// install in `--peers`. The pattern picks rows by name.

import { parseArgs } from "node:util";
import { browserRows } from "./browser.mjs";
import { nodeRows } from "./node.mjs";

/**
 * @typedef {object} Settings
 * @property {string} examples
 * @property {string} peers
 * @property {number} rounds
 * @property {RegExp} pattern
 */
/** @typedef {[name: string, rachis: number, spineTs?: number]} Row */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { examples: { type: "string" }, peers: { type: "string" }, rounds: { type: "string", default: "9" } },
});
const { examples, peers, rounds } = values;
if (!examples || !peers) throw new Error("give the folders --examples and --peers");
const settings = { examples, peers, rounds: Number(rounds), pattern: new RegExp(positionals[0] ?? "") };

/** @param {number} [number] */
const figure = (number) => (number ? String(Number(number.toPrecision(3))) : "");

console.log("| Work | rachis, µs | spine-ts, µs | Times as fast |\n| --- | --- | --- | --- |");
for (const rows of [nodeRows, browserRows]) {
  for await (const [name, ours, theirs = 0] of rows(settings)) {
    console.log(`| ${name} | ${figure(ours)} | ${figure(theirs)} | ${figure(theirs / ours)} |`);
  }
}
