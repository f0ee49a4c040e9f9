import { Spine38Runtime } from "@rachis/spine-3.8";
import { Spine42Runtime } from "@rachis/spine-4.2";
import { beforeEach, describe, expect, test } from "vitest";
import { BlendFactor, BlendMode, SpineGeometry, SpineTexture, StandardMaterial } from "../src/index.js";
import type { SpineAnimationRenderer } from "../src/index.js";
import { GEM, PIP, PIP_38, drawn, editedPip, sampleRuntime } from "./samples.js";

const { runtime } = await sampleRuntime();
const [resource, gem] = await Promise.all([runtime.load(PIP), runtime.load(GEM)]);
const [shiny, dull] = [new StandardMaterial(), new StandardMaterial()];
let pip: SpineAnimationRenderer;

beforeEach(() => {
  pip = resource.instantiate();
});

const slot = (instance = pip, name = "head") => instance.skeleton.findSlot(name)!;
const names = new Map([runtime.defaultMaterial, shiny, dull].map((it, at) => [it, ["default", "shiny", "dull"][at]]));
const materials = (instance: SpineAnimationRenderer) =>
  drawn(instance).batches.map(({ material }) => names.get(material));

describe("geometry", () => {
  test("instances are transformed, and share a batch", () => {
    const [one, both] = [drawn(pip), new SpineGeometry()];
    both.append(pip);
    both.append(pip.clone(), [2, 0, 0, 1, 100, 0]);
    expect(both.batches).toMatchObject([{ start: 0, count: one.indexCount * 2, texture: resource.textures[0] }]);
    expect(both.positions[one.vertexCount * 2]).toBeCloseTo(one.positions[0] * 2 + 100, 3);
    expect(both.indices[one.indexCount]).toBe(one.indices[0] + one.vertexCount);
  });

  test("what an append added can be read alone, though its batch has merged", () => {
    const geometry = drawn(pip);
    const { indexCount, vertexCount, bounds } = geometry;
    geometry.append(pip, [1, 0, 0, 1, 1000, 0]);
    expect(geometry.batchesFrom(indexCount)).toMatchObject([{ start: indexCount, count: indexCount }]);
    expect(geometry.boundsFrom(vertexCount)?.x).toBeCloseTo(bounds!.x + 1000, 2);
    expect([geometry.batchesFrom(2 * indexCount), geometry.boundsFrom(2 * vertexCount)]).toEqual([[], null]);
  });

  test("a blend mode splits batches, and brings its factors", () => {
    const edit = editedPip((json) => (json.slots[slot().data.index].blend = "multiply"));
    const { batches } = drawn(runtime.parseGeometryOnly(edit).instantiate());
    expect(batches.map(({ blendMode }) => blendMode)).toEqual([BlendMode.Normal, BlendMode.Multiply, BlendMode.Normal]);
    const { DestinationColor, OneMinusSourceAlpha, One } = BlendFactor;
    expect(batches[1].blendFactors).toEqual([DestinationColor, OneMinusSourceAlpha, One, OneMinusSourceAlpha]);
  });

  test("one backend cannot follow another until it is cleared", async () => {
    const two = (await sampleRuntime({ spine: [new Spine38Runtime(), new Spine42Runtime()] })).runtime;
    const [older, newer] = [(await two.load(PIP_38)).instantiate(), (await two.load(PIP)).instantiate()];
    const geometry = drawn(older);
    expect([geometry.accepts(older), geometry.accepts(newer)]).toEqual([true, false]);
    expect(() => geometry.append(newer)).toThrow("another backend");
    geometry.clear();
    expect([geometry.positions.length, geometry.batches, geometry.bounds]).toEqual([0, [], null]);
    geometry.append(newer);
    expect(geometry.vertexCount).toBe(drawn(newer).vertexCount);
  });

  test("views and batches are reused from frame to frame", () => {
    const geometry = drawn(pip);
    const [positions, batch] = [geometry.positions, geometry.batches[0]];
    geometry.draw(pip);
    expect([geometry.positions === positions, geometry.batches[0] === batch]).toEqual([true, true]);
  });

  test("views and bones survive memory growth", () => {
    const [geometry, head] = [drawn(pip), pip.skeleton.findBone("head")!];
    const [view, copy, height] = [geometry.positions, geometry.positions.slice(), head.worldY];
    while (view.length > 0) resource.instantiate();
    expect([geometry.positions, head.worldY]).toEqual([copy, height]);
  });

  test("a marker splits the batches after its slot", () => {
    pip.setMarker(slot());
    const { batches, markers } = drawn(pip);
    expect(batches).toHaveLength(2);
    expect(markers).toMatchObject([{ slot: slot().data.index, batchesBefore: 1, visible: true }]);
    expect(markers[0].transform[5]).toBe(slot().bone.worldY);
  });

  test("a replaced image shows on one instance and its clones, which keep it alive", () => {
    const texture = new SpineTexture({ width: 8, height: 8 });
    const uses = (instance: SpineAnimationRenderer) => drawn(instance).batches.some((it) => it.texture === texture);
    expect(() => pip.replaceImage(slot(), "nose", texture)).toThrow('"nose"');
    pip.replaceImage(slot(), "head", texture);
    texture.release();
    const clone = pip.clone();
    pip.restoreImages(slot());
    expect([pip, clone, resource.instantiate()].map(uses)).toEqual([false, true, false]);
    clone.destroy();
    expect(texture.destroyed).toBe(true);
  });
});

describe("materials", () => {
  test("instances share the default, and one can take its own copy", () => {
    const own = pip.getInstanceMaterial();
    expect(own).not.toBe(runtime.defaultMaterial);
    expect(pip.getInstanceMaterial()).toBe(own);
    expect(drawn(pip).batches[0].material).toBe(own);
    expect(gem.instantiate().getMaterial()).toBe(runtime.defaultMaterial);
  });

  test("an override survives skins and clones, and can be removed", () => {
    pip.setMaterial(slot(), shiny);
    pip.skeleton.setSkinByName("knight");
    const clone = pip.clone();
    expect(materials(pip)).toEqual(["default", "shiny", "default"]);
    pip.setMaterial(slot(), null);
    expect(pip.getMaterial(slot())).toBe(runtime.defaultMaterial);
    expect([materials(pip), materials(clone)]).toEqual([["default"], ["default", "shiny", "default"]]);
    expect(clone.getSlotMaterials()[0][0]).toBe(slot(clone));
  });

  test("without a default, only overridden slots draw", () => {
    pip.setMaterial(null);
    pip.setMaterial(slot(), shiny);
    expect([materials(pip), drawn(pip).vertexCount]).toEqual([["shiny"], 4]);
  });

  test("rebinding keeps the default and drops overrides, and refuses the old slots", () => {
    const old = slot();
    pip.setMaterial(dull);
    pip.setMaterial(old, shiny);
    pip.resource = resource;
    expect(materials(pip)).toEqual(["dull"]);
    expect(() => pip.setMaterial(old, shiny)).toThrow("earlier binding");
    expect(() => pip.getMaterial(slot(pip.clone()))).toThrow("another instance");
  });

  test("geometry names no material that its last user has let go of", () => {
    pip.setMaterial(new StandardMaterial());
    const geometry = drawn(pip);
    pip.destroy();
    resource.instantiate().setMaterial(new StandardMaterial());
    expect(geometry.batches).toEqual([]);
  });
});
