import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { type NamedBytes, Upload } from "../src/upload.js";
import { asset, assetText, premultiplied, sampleRuntime } from "./samples.js";

const { runtime, requests } = await sampleRuntime();
const named = (...names: string[]): NamedBytes[] => names.map((name) => ({ name, bytes: asset(name) }));
const GEM = ["gem/gem.png", "gem/gem.json", "gem/gem.atlas"];

function premultipliedGem(): NamedBytes[] {
  const image = PNG.sync.read(asset("gem/gem.png"));
  image.data.set(
    image.data.map((value, at) => (at % 4 === 3 ? value : Math.round((value * image.data[at | 3]) / 255))),
  );
  return [
    ...named("gem/gem.json"),
    { name: "gem/gem.atlas", bytes: Buffer.from(premultiplied(assetText("gem/gem.atlas"))) },
    { name: "gem/gem.png", bytes: PNG.sync.write(image) },
  ];
}

test("sound files pass, and load without a request", async () => {
  const upload = await Upload.open(named(...GEM));
  expect(upload.check()).toMatchObject({ findings: [], skeletons: [{ file: "gem/gem.json", usable: true }] });
  expect(upload.straighten()).toEqual([]);
  expect((await runtime.load(upload.source())).skeletonData.findAnimation("pop")).not.toBeNull();
  expect(requests).toEqual([]);
});

test("a premultiplied export loads only after it is straightened", async () => {
  const upload = await Upload.open(premultipliedGem());
  expect(upload.check().findings).toMatchObject([{ code: "premultiplied", severity: "error" }]);
  await expect(runtime.load(upload.source())).rejects.toThrow("premultiplied");
  expect(upload.straighten()).toEqual([{ file: "gem/gem.png", repair: "straightened" }]);
  expect(upload.check().findings).toEqual([]);
  expect((await runtime.load(upload.source())).textures).toHaveLength(1);

  const [before, after] = [asset("gem/gem.png"), upload.files[2].bytes].map(
    (it) => PNG.sync.read(Buffer.from(it)).data,
  );
  const errors = before.map((value, at) => (before[at | 3] >= 128 ? Math.abs(value - after[at]) : 0));
  expect(errors.reduce((most, error) => Math.max(most, error))).toBeLessThanOrEqual(1);
});

test("limits are reported as findings", async () => {
  const upload = await Upload.open(named(...GEM));
  expect(upload.check({ versions: ["4.2"] }).findings).toMatchObject([{ code: "unsupported-version" }]);
  const withoutSkeleton = asset("gem/gem.png").length + asset("gem/gem.atlas").length;
  expect(upload.check({ maxBytes: withoutSkeleton }).findings).toMatchObject([{ code: "too-many-bytes" }]);
  expect(() => upload.check({ versions: ["new"] })).toThrow("not a Spine version");
});

test("a skeleton is chosen by name, and what is missing is named", async () => {
  const upload = await Upload.open(named(...GEM, "pip/pip-3.8.json", "pip/pip.atlas"));
  expect(upload.source("gem/gem.json").url).toBe("gem/gem.json");
  expect(() => upload.source("pip/pip-3.8.json")).toThrow(/pip\/pip\.atlas: .*"pip\.png"/);
  expect(() => upload.source("gem/gem.png")).toThrow("no such Spine skeleton");
});
