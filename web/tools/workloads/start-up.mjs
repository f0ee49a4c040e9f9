// Prints the CPU microseconds from importing a runtime to spineboy's first frame: node start-up.mjs RUNTIME EXAMPLES PEERS

import { readRig } from "./rigs.mjs";
import { cpuTime } from "./timing.mjs";

const [runtime, examples, peers] = process.argv.slice(2);
const rig = readRig(examples, "spineboy");

const start = cpuTime();
/** @type {import("./rachis.mjs").Player} */
const player = await (await import(`./${runtime}.mjs`)).start(peers, rig.version);
const instance = player.spawn(player.load(rig));
instance.state.setAnimation(0, "run", true);
player.frame(instance, 1 / 60);
process.stdout.write(String(cpuTime() - start));
