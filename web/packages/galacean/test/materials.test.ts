import { beforeEach, expect, test } from "vitest";
import { BLACK, BLUE, GREEN, RED, ROW, WHITE, expectColors, useStage } from "./squares.js";

const { run, serveSquares } = useStage();
beforeEach(() => serveSquares());

test("an engine's renderers share one default material, until one takes its own copy", async () => {
  const facts = await run(async ({ createStage, Spine }) => {
    const [stage, otherStage] = [await createStage(), await createStage()];
    const [first, second] = [await stage.spawn("/squares.json"), await stage.spawn("/squares.json")];
    const shared = first.getMaterial()!;
    const copy = first.getInstanceMaterial();
    return {
      shader: shared.shader.name,
      isShared: second.getMaterial() === shared,
      isPerEngine: (await otherStage.spawn("/squares.json")).getMaterial() !== shared,
      isCopy: copy !== shared && copy instanceof Spine.SpineMaterial,
      isCopiedOnce: first.getInstanceMaterial() === copy,
    };
  });
  expect(facts).toEqual({ shader: "2D/Spine", isShared: true, isPerEngine: true, isCopy: true, isCopiedOnce: true });
});

test("the default material is index 0 of the array, however it is set, and stays through skins and rebinding", async () => {
  const { pictures, lengths } = await run(async ({ createStage, flatMaterial, Galacean }) => {
    const { engine, spawn, load, colors } = await createStage();
    const renderer = await spawn("/squares.json");
    const [red, green, blue] = [
      flatMaterial(engine, 1, 0, 0),
      flatMaterial(engine, 0, 1, 0),
      flatMaterial(engine, 0, 0, 1),
    ];
    const rebound = await load("/squares.json?again");
    const changes = [
      () => renderer.setMaterial(red),
      () => renderer.setMaterial(0, green),
      () => renderer.setMaterial(1, blue),
      () => renderer.skeleton.setSkinByName("other"),
      () => (renderer.resource = rebound),
      () => renderer.setMaterials([blue]),
      () => renderer.getInstanceMaterial()!.shaderData.setVector4("material_Tint", new Galacean.Vector4(1, 0, 0, 1)),
    ];
    const lengths: number[] = [];
    const pictures = changes.map((change) => {
      change();
      lengths.push(renderer.getMaterials().length);
      return colors();
    });
    return { pictures, lengths };
  });
  expectColors(
    pictures.flat(),
    [RED, GREEN, GREEN, GREEN, GREEN, BLUE, RED].flatMap((color) => [color, color, color]),
  );
  expect(lengths).toEqual([1, 1, 2, 2, 2, 1, 1]);
});

test("a slot's override is its effective material, lies outside the array, and can be removed", async () => {
  const { facts, pictures } = await run(async ({ createStage, flatMaterial }) => {
    const { engine, spawn, colors } = await createStage();
    const renderer = await spawn("/squares.json");
    const [left, middle] = renderer.skeleton.slots;
    const red = flatMaterial(engine, 1, 0, 0);
    renderer.setMaterial(middle, red);
    const copy = renderer.getInstanceMaterial();
    const facts = [renderer.getMaterial(middle) === red, renderer.getMaterial(left) === copy, renderer.materialCount];
    const pictures = [colors()];
    renderer.setMaterial(null);
    pictures.push(colors());
    renderer.setMaterial(copy);
    renderer.setMaterial(middle, null);
    return { facts, pictures: [...pictures, colors()] };
  });
  expect(facts).toEqual([true, true, 1]);
  expectColors(pictures.flat(), [WHITE, RED, WHITE, BLACK, RED, BLACK, WHITE, WHITE, WHITE]);
});

test("overrides survive skins, attachments and draw order, go to clones, and end with the binding", async () => {
  const { pictures, refusals } = await run(async ({ createStage, flatMaterial, failure }) => {
    const { engine, spawn, add, load, colors } = await createStage();
    const renderer = await spawn("/squares.json");
    const left = renderer.skeleton.findSlot("left")!;
    const red = flatMaterial(engine, 1, 0, 0);
    renderer.setMaterial(left, red);
    renderer.skeleton.setSkinByName("other");
    left.setAttachment(null);
    left.setAttachment("left");
    renderer.state.setAnimation(0, "reorder", true);
    const pictures = [colors()];

    const clone = add(renderer.entity.clone());
    const refusals = [await failure(() => clone.setMaterial(left, red)), await failure(() => clone.getMaterial(left))];
    renderer.resource = await load("/squares.json?again");
    refusals.push(await failure(() => renderer.setMaterial(left, red)));
    renderer.enabled = false;
    pictures.push(colors());
    [renderer.enabled, clone.enabled] = [true, false];
    return { pictures: [...pictures, colors()], refusals };
  });
  expectColors(pictures.flat(), [RED, WHITE, WHITE, RED, WHITE, WHITE, WHITE, WHITE, WHITE]);
  for (const refusal of refusals) expect(refusal).toMatch(/slot/i);
});

test("a custom shader gets the vertex layout, the tint-black macro, and each batch's texture and factors", async () => {
  const [left, middle, right] = ROW;
  const squares = [
    { ...left, color: "00ff00ff", dark: "ff0000" },
    { ...middle, page: "blue.png" },
    { ...right, blend: "multiply" },
  ];
  serveSquares(squares, { "white.png": WHITE, "blue.png": BLUE });
  const seen = await run(async ({ createStage, customPass, materialOf, Galacean }) => {
    const { engine, spawn, colors } = await createStage();
    const renderer = await spawn("/squares.json");
    const show = (color: string) => {
      renderer.setMaterial(materialOf(engine, customPass(`vec4(vec3(${color}), 1.0)`)));
      return colors();
    };
    const factor = show(`float(sourceFactor == ${Galacean.BlendFactor.DestinationColor}.0)`);
    const seen = { light: show("light"), dark: show("dark"), texel: show("texel"), factor };
    renderer.tintBlack = false;
    return { ...seen, withoutMacro: show("dark") };
  });
  expect(seen).toEqual({
    light: [GREEN, WHITE, WHITE],
    dark: [RED, BLACK, BLACK],
    texel: [WHITE, BLUE, WHITE],
    factor: [BLACK, BLACK, WHITE],
    withoutMacro: [BLUE, BLUE, BLUE],
  });
});

test("a custom pass follows the batches' blend modes or keeps a fixed state, and its material is untouched", async () => {
  serveSquares(ROW.map((square, index) => ({ ...square, blend: ["normal", "additive", "multiply"][index] })));
  const { bound, fixed, before, after, materialsMade } = await run(async (tools) => {
    const { createStage, customPass, materialOf, Galacean, Spine } = tools;
    const { engine, scene, spawn, colors, count } = await createStage();
    scene.background.solidColor.set(0, 0, 1, 1);
    const renderer = await spawn("/squares.json");
    const red = "vec4(1.0, 0.0, 0.0, 1.0)";
    const materials = [
      materialOf(engine, Spine.useSpineBlending(customPass(red))),
      materialOf(engine, customPass(red)),
    ];
    materials[1].renderState.blendState.targetBlendState.destinationColorBlendFactor = Galacean.BlendFactor.One;
    const describe = () =>
      JSON.stringify(
        materials.map(({ renderStates, shaderData }) => [
          renderStates,
          shaderData.getProperties(),
          shaderData.getMacros(),
        ]),
      );
    const [before, materialsBefore] = [describe(), count(Galacean.Material)];
    const [bound, fixed] = materials.map((material) => {
      renderer.setMaterial(material);
      return colors();
    });
    return { bound, fixed, before, after: describe(), materialsMade: count(Galacean.Material) - materialsBefore };
  });
  const magenta = [255, 0, 255];
  expectColors(bound, [RED, magenta, BLACK]);
  expectColors(fixed, [magenta, magenta, magenta]);
  expect(after).toBe(before);
  expect(materialsMade).toBe(0);
});
