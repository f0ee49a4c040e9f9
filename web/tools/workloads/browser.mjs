// The rows that are timed in Chromium: what a frame costs the page's main thread, which leaves out the GPU's process.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "../../build/bundle.mjs";
import { launchChromium, serve } from "../chromium.mjs";
import { race } from "./timing.mjs";

/** @import { Row, Settings } from "./run.mjs" */
/** @typedef {typeof import("./stages.js")} Stages */

/** Each row's name, its stage, and the stage of spine-webgl that does the same. @type {[string, ...(keyof Stages)[]][]} */
const ROWS = [
  ["WebGL frame", "webgl", "spineWebgl"],
  ["WebGL frame, pages alternating", "webglMixed", "spineWebglMixed"],
  ["WebGL frame, outlined", "webglOutlined"],
  ["Galacean frame", "galacean"],
];
const CROWDS = [1, 200];

/**
 * @param {Settings} settings
 * @returns {AsyncGenerator<Row>}
 */
export async function* browserRows({ examples, peers, rounds, pattern }) {
  const rows = ROWS.flatMap(([name, ...stages]) =>
    CROWDS.map((count) => ({ name: `${name} × ${count}`, stages, count })),
  );
  const wanted = rows.filter(({ name }) => pattern.test(name));
  if (wanted.length === 0) return;
  const entryPoints = [fileURLToPath(new URL("stages.ts", import.meta.url))];
  const { outputFiles = [] } = await bundle({ entryPoints, format: "iife", globalName: "stages", write: false });
  const [browser, server] = await Promise.all([launchChromium(), serve(examples)]);

  /** @type {(stage: keyof Stages, count: number) => Promise<(repeats: number) => Promise<number>>} */
  async function open(stage, count) {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/blank.html`);
    await page.addScriptTag({
      path: join(peers, "node_modules/@esotericsoftware/spine-webgl/dist/iife/spine-webgl.js"),
    });
    await page.addScriptTag({ content: outputFiles[0].text });
    const play = await page.evaluateHandle(`stages.${stage}(${count})`);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const threadTime = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return 1e6 * Number(metrics.find(({ name }) => name === "ThreadTime")?.value);
    };
    return async (repeats) => {
      const start = await threadTime();
      await play.evaluate((play, frames) => /** @type {import("./stages.js").Play} */ (play)(frames), repeats);
      return (await threadTime()) - start;
    };
  }

  try {
    for (const { name, stages, count } of wanted) {
      const [ours, theirs] = await race(await Promise.all(stages.map((stage) => open(stage, count))), rounds);
      await Promise.all(browser.contexts().map((context) => context.close()));
      yield [name, ours / count, theirs / count];
    }
  } finally {
    server.close();
    await browser.close();
  }
}
