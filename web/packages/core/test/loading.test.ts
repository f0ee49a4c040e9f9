import { Spine38Runtime } from "@rachis/spine-3.8";
import { Spine42Runtime } from "@rachis/spine-4.2/plain";
import { SpineAllRuntime } from "@rachis/spine-all";
import { describe, expect, test } from "vitest";
import { GeometryRuntime, SpineTexture, decodeImage } from "../src/index.js";
import { BLOB, GEM, PIP, PIP_38, asset, assetText, drawn, editedPip, premultiplied, sampleRuntime } from "./samples.js";

const BINARY = "../crates/rachis/tests/loading/fixtures/4.2.skel";
const BINARY_ATLAS = "../crates/rachis/tests/loading/fixtures/parts.atlas";

describe("backends", () => {
  test("the all-in-one backend loads every version", async () => {
    const { runtime } = await sampleRuntime();
    const sources = [PIP_38, GEM, BLOB, PIP, { ...PIP_38, url: "pip/pip-4.3.json" }];
    const resources = await Promise.all(sources.map((source) => runtime.load(source)));
    expect(resources.map(({ skeletonData }) => skeletonData.version.slice(0, 3))).toEqual(runtime.versions);
  });

  test("all five versions take at most 1.35 times the size of one", async () => {
    const [all, one] = [await new SpineAllRuntime().code(false), new Spine42Runtime().code()];
    expect(all.length / one.length).toBeLessThanOrEqual(1.35);
  });

  test("a version without a backend is refused, whatever another runtime has", async () => {
    await sampleRuntime();
    const { runtime } = await sampleRuntime({ spine: [new Spine38Runtime(), new Spine42Runtime()] });
    await expect(runtime.load(GEM)).rejects.toThrow(/gem\/gem\.json: .*Spine 4\.0\.\d+.* are 3\.8, 4\.2/);
  });

  test("a runtime needs a backend", async () => {
    await expect(GeometryRuntime.create({ spine: [] })).rejects.toThrow("no Spine backend");
  });

  test("without SIMD, a backend gives its plain build", async () => {
    const backend = new Spine38Runtime();
    const { runtime } = await sampleRuntime({ spine: { ...backend, code: () => backend.code(false) } });
    expect(await backend.code(false)).not.toBe(await backend.code(true));
    expect(drawn((await runtime.load(PIP_38)).instantiate()).vertexCount).toBeGreaterThan(100);
  });

  test("an instance can be rebound to a resource of another backend", async () => {
    const { runtime } = await sampleRuntime({ spine: [new Spine38Runtime(), new Spine42Runtime()] });
    const instance = (await runtime.load(PIP)).instantiate();
    instance.state.setAnimation(0, "walk", true);
    instance.resource = await runtime.load(PIP_38);
    expect(instance.state.tracks).toEqual([]);
    expect(instance.clone().physics).toEqual({ supported: false, reason: expect.stringContaining("3.8") });
  });
});

describe("locations", () => {
  test("the atlas is the sibling, without the skeleton's query", async () => {
    const { runtime, requests } = await sampleRuntime();
    await runtime.load(`${PIP}?v=3#top`);
    expect(requests).toEqual([`${PIP}?v=3#top`, "pip/pip.atlas", "pip/pip.png"]);
  });

  test("a given atlas keeps its own query, and page names are percent-encoded", async () => {
    const { runtime, requests, files } = await sampleRuntime();
    files.set("art/a.atlas", assetText("pip/pip.atlas").replace("pip.png", "my #1.png"));
    files.set("art/my #1.png", asset("pip/pip.png"));
    await runtime.load({ url: PIP, atlasUrl: "art/a.atlas?key=1" });
    expect(requests.slice(1)).toEqual(["art/a.atlas?key=1", "art/my%20%231.png"]);
  });

  test.each(["../gem/gem.png", "/pip.png", "data:,x"])("page %s is refused unless it is supplied", async (name) => {
    const { runtime, requests } = await sampleRuntime();
    const source = { url: PIP, atlas: assetText("pip/pip.atlas").replace("pip.png", name) };
    await expect(runtime.load(source)).rejects.toThrow("not a relative path");
    expect(requests).toEqual([PIP]);
    expect((await runtime.load({ ...source, pages: { [name]: "pip/pip.png" } })).textures).toHaveLength(1);
  });

  test("everything loads from memory", async () => {
    const { runtime, requests } = await sampleRuntime();
    const files = { skeleton: asset(PIP), atlas: asset("pip/pip.atlas") };
    await expect(runtime.load(files)).rejects.toThrow('page "pip.png" is not among');
    const resource = await runtime.load({ ...files, pages: { "pip.png": asset("pip/pip.png") }, scale: 0.5 });
    expect(resource.instantiate().getSetupBounds()?.height).toBeCloseTo(160, -1.5);
    expect(requests).toEqual([]);
  });

  test("content tells binary from JSON, not the extension", async () => {
    const { runtime, files } = await sampleRuntime();
    files.set("binary.json", asset(BINARY)).set("pip/pip.skel", asset(PIP));
    const binary = await runtime.loadGeometryOnly({ url: "binary.json", atlasUrl: BINARY_ATLAS });
    expect(binary.skeletonData.bones.length).toBeGreaterThan(1);
    expect((await runtime.load("pip/pip.skel")).skeletonData.findAnimation("walk")?.duration).toBeCloseTo(0.8);
  });

  test("a page without a size takes its image's", async () => {
    const { runtime } = await sampleRuntime();
    const unsized = await runtime.load({ url: PIP, atlas: assetText("pip/pip.atlas").replace(/^size:.*\n/m, "") });
    const uvs = drawn(unsized.instantiate()).uvs.slice();
    expect(uvs).toEqual(drawn((await runtime.load(PIP)).instantiate()).uvs);
  });
});

describe("failures", () => {
  test("a damaged skeleton is named, and its images are released", async () => {
    const { runtime, images, files } = await sampleRuntime();
    files.set(PIP, asset(PIP).subarray(0, 5000));
    await expect(runtime.load(PIP)).rejects.toThrow(/cannot load pip\/pip\.json: .*line \d+/);
    expect(images.size).toBe(0);
  });

  test("a missing page is named, the others are released, and a retry succeeds", async () => {
    const { runtime, images, files } = await sampleRuntime();
    const source = { url: PIP, atlas: assetText("pip/pip.atlas") + "\nlost.png\nsize: 8,8\n" };
    await expect(runtime.load(source)).rejects.toThrow("cannot load pip/lost.png");
    expect(images.size).toBe(0);
    files.set("pip/lost.png", asset("gem/gem.png"));
    expect((await runtime.load(source)).textures).toHaveLength(2);
  });

  test("a premultiplied page loads only for geometry, and cannot be drawn for the same reason", async () => {
    const { runtime, requests } = await sampleRuntime();
    const source = { url: PIP, atlas: premultiplied(assetText("pip/pip.atlas")) };
    const refusal =
      'page "pip.png" has premultiplied alpha: export it again with "Premultiply alpha" off and "Bleed" on';
    await expect(runtime.load(source)).rejects.toThrow(refusal);
    const [batch] = drawn((await runtime.loadGeometryOnly(source)).instantiate()).batches;
    expect(() => batch.texture.image).toThrow(refusal);
    expect(requests).not.toContain("pip/pip.png");
  });
});

describe("lifetime", () => {
  test("resources share a texture by location, which goes with its last user", async () => {
    const { runtime, images } = await sampleRuntime();
    const [first, second] = await Promise.all([runtime.load(PIP), runtime.load(PIP_38)]);
    expect(first.textures[0]).toBe(second.textures[0]);
    const instance = first.instantiate();
    first.destroy();
    second.destroy();
    const clone = instance.clone();
    instance.destroy();
    expect(drawn(clone).batches[0].texture.image).toBe([...images][0]);
    clone.destroy();
    expect(images.size).toBe(0);
    expect((await runtime.load(PIP)).textures[0].destroyed).toBe(false);
  });

  test("a supplied texture outlives the resource", async () => {
    const { runtime } = await sampleRuntime();
    const texture = new SpineTexture({ width: 4, height: 4 });
    (await runtime.load({ url: PIP, pages: () => texture })).destroy();
    expect(texture.destroyed).toBe(false);
    texture.release();
    expect(() => texture.image).toThrow("destroyed");
  });

  test("what is destroyed or unbound says so", async () => {
    const { runtime } = await sampleRuntime();
    const resource = await runtime.load(PIP);
    const instance = resource.instantiate();
    const [bone, state] = [instance.skeleton.bones[1], instance.state];
    instance.destroy();
    resource.destroy();
    const uses = [() => instance.update(0), () => instance.skeleton, () => bone.x, () => state.setAnimation(0, "idle")];
    for (const use of [...uses, () => resource.instantiate(), () => resource.stateData.defaultMix]) {
      expect(use).toThrow("has been destroyed");
    }
    expect(() => runtime.createRenderer().state).toThrow("has no resource");
    expect(runtime.createRenderer().physics).toBeNull();
  });

  test("loading, playing, failing and destroying over and over takes no more memory", async () => {
    const { runtime } = await sampleRuntime();
    const files = { skeleton: asset(PIP), atlas: asset("pip/pip.atlas") };
    const cycle = () => {
      expect(() => runtime.parseGeometryOnly({ ...files, atlas: asset("gem/gem.atlas") })).toThrow("no region");
      const resource = runtime.parseGeometryOnly(files);
      const instance = resource.instantiate();
      instance.skeleton.setSkin(resource.createSkin("both").addSkin("scout").addSkin("knight"));
      instance.state.setAnimation(0, "walk", true);
      instance.update(0.5);
      const geometry = drawn(instance);
      const bytes = geometry.positions.buffer.byteLength;
      for (const object of [geometry, instance, resource]) object.destroy();
      return bytes;
    };
    const sizes = Array.from({ length: 400 }, cycle);
    expect(sizes[399]).toBe(sizes[20]);
  });
});

test.each(["", "é", "歩く😀", "a".repeat(100), "a".repeat(100) + "é"])(
  "the name %j crosses both ways",
  async (name) => {
    const { runtime } = await sampleRuntime();
    const files = editedPip((json) => (json.animations = { [name]: json.animations.walk, after: {} }));
    const pip = runtime.parseGeometryOnly(files).instantiate();
    expect(pip.skeleton.data.animations.map((animation) => animation.name)).toEqual([name, "after"]);
    expect(pip.state.setAnimation(0, name).animation?.name).toBe(name);
    expect(() => pip.state.setAnimation(0, name + "?")).toThrow(name + "?");
  },
);

test("a bare buffer or parsed JSON is refused as such, and the next load works", async () => {
  const { runtime } = await sampleRuntime();
  const [skeleton, atlas] = [assetText(PIP), assetText("pip/pip.atlas")];
  const buffer = new ArrayBuffer(64) as never;
  await expect(runtime.load({ skeleton: buffer, atlas })).rejects.toThrow(/the skeleton.*Uint8Array.*ArrayBuffer/);
  await expect(runtime.load({ skeleton, atlas: buffer })).rejects.toThrow(/the atlas.*Uint8Array.*ArrayBuffer/);
  await expect(decodeImage(buffer)).rejects.toThrow(/Uint8Array.*ArrayBuffer/);
  expect(() => runtime.parseGeometryOnly({ skeleton: JSON.parse(skeleton), atlas })).toThrow(/Uint8Array.*Object/);
  expect(runtime.parseGeometryOnly({ skeleton, atlas }).skeletonData.version).toBe("4.2.43");
});
