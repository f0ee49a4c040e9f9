// Compiles the effects' GLSL, with stand-ins for what the editor's compiler adds, and draws with it.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { bundle } from "../../../build/bundle.mjs";
import { ALIASES } from "../../../build/paths.mjs";
import { useBrowser } from "../../../test/browser.js";
import type * as Stage from "./effect-stage.js";

const browser = useBrowser();
const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));

const BUILT_IN: Record<string, string> = {
  "builtin/uniforms/cc-global": "uniform float pixel;\n#define cc_matViewProj mat4(mat2(pixel))",
  "builtin/uniforms/cc-local": "uniform float nodeScale;\n#define cc_matWorld mat4(mat2(nodeScale))",
};

interface PassSource {
  vert: string;
  frag: string;
  properties: Record<string, { value: number | number[] }>;
}

function passesOf(effect: string): Stage.Pass[] {
  const blocks = [...readFileSync(here(`../effects/${effect}`), "utf8").matchAll(/^CC\w+ (\S*) ?%\{(.*?)^\}%/gms)];
  const chunks = { ...BUILT_IN, ...Object.fromEntries(blocks.map(([, name, body]) => [name, body])) };
  const shader = (entry: string, declaration: string, output: string) => {
    const [chunk, main] = entry.split(":");
    const body = chunks[chunk]
      .replace(/#include <(.*)>/g, (_, name) => chunks[name])
      .replace(/#pragma.*|layout\(.*?\)/g, "")
      .replace(/uniform \w+ \{(.*?)\};/gs, (_, members: string) => members.replace(/\w+ \w+;/g, "uniform $&"));
    const defines = "#define USE_LOCAL 1\n#define TWO_COLORED 0";
    return `#version 300 es\n${defines}\n${body}\n${declaration}\nvoid main() { ${output} = ${main}(); }`;
  };
  return parse(chunks[""], { merge: true }).techniques[0].passes.map(({ vert, frag, properties }: PassSource) => ({
    vertex: shader(vert, "", "gl_Position"),
    fragment: shader(frag, "out vec4 result;", "result"),
    uniforms: Object.fromEntries(Object.entries(properties).map(([name, { value }]) => [name, value])),
  }));
}

async function openStage() {
  const options = { format: "iife", globalName: "stage", write: false } as const;
  const alias = { ...ALIASES, cc: here("cc.ts") };
  const { outputFiles } = await bundle({ entryPoints: [here("effect-stage.ts")], alias, ...options });
  const page = await browser.open();
  await page.addScriptTag({ content: outputFiles![0].text });
  return page.evaluateHandle<typeof Stage>("stage");
}

const across = (art: number, outline: number) => [`white ${outline}`, `red ${art}`, `white ${outline}`];

test("an uploaded image is trimmed, and outlined evenly beyond its frame, with nothing of its neighbours", async () => {
  const [upright, rotated] = await (
    await openStage()
  ).evaluate(async (stage, passes) => {
    const { art, sprite } = stage.createObject(await stage.createRuntime());
    const pictures = [];
    for (const rotated of [false, true]) {
      // The art touches the frame's corner, so the neighbours are within the outline's reach.
      const frame = stage.sheetFrame([0, 0, 40, 10], rotated);
      const { image: sheet } = frame.texture as { image: { data: unknown } };
      const image = await createImageBitmap(new ImageData(sheet.data as Uint8ClampedArray<ArrayBuffer>, 128));
      sheet.data = image;
      art.showSprite(frame, { frame: 90, outline: { relativeWidth: 0.1 } });
      const quad = { size: stage.sizeOf(sprite.node), scale: 1, uv: sprite.spriteFrame!.uv, image };
      pictures.push(stage.drawQuad(passes, quad, sprite.drawnWith!));
    }
    return pictures;
  }, passesOf("sprite-outline.effect"));
  expect(upright).toEqual([across(80, 5), across(20, 5)]);
  expect(rotated).toEqual([across(20, 5), across(80, 5)]);
});

test("a skeleton's outline surrounds the art, at a width in the art node's space", async () => {
  const picture = await (
    await openStage()
  ).evaluate((stage, passes) => {
    const image = new ImageData(Uint8ClampedArray.of(255, 0, 0, 255), 1);
    const quad = { size: [800, 200], scale: 0.1, uv: Array(8).fill(0.5), image };
    return stage.drawQuad(passes, quad, { outlineWidth: 50 });
  }, passesOf("spine-outline.effect"));
  expect(picture).toEqual([across(80, 5), across(20, 5)]);
});
