import { beforeEach, expect, test } from "vitest";
import { BLACK, RED, ROW, WHITE, expectColors, useStage } from "./squares.js";

const { run, serveSquares } = useStage();
beforeEach(() => serveSquares(ROW, { "white.png": WHITE, "red.png": RED }, "red.png"));

test("an entity keeps its resource and every skin's textures, and one collection frees all after the last", async () => {
  const { kept, otherSkin, before, after, reloaded } = await run(async ({ createStage, Galacean, Spine }) => {
    const { manager, spawn, add, colors, count, step } = await createStage();
    const { Texture2D, Buffer, Primitive, Material } = Galacean;
    const census = () =>
      [Spine.SpineResource, Texture2D, Buffer, Primitive, Material].map((type) => count(type as never));
    step();
    manager.gc();
    const before = census();
    const first = await spawn("/squares.json");
    const resource = first.resource!;
    const clone = add(first.entity.clone());
    step();
    first.entity.destroy();
    manager.gc();
    const kept = !resource.destroy() && !resource.destroyed;
    clone.skeleton.setSkinByName("other");
    clone.skeleton.setSlotsToSetupPose();
    const otherSkin = colors();
    clone.entity.destroy();
    manager.gc();
    const after = census();
    await spawn("/squares.json");
    return { kept, otherSkin, before, after, reloaded: colors() };
  });
  expect(kept).toBe(true);
  expectColors(otherSkin, [RED, RED, RED]);
  expect(after).toEqual(before);
  expectColors(reloaded, [WHITE, WHITE, WHITE]);
});

test("a resource that collection ignores keeps its textures, and a shared texture outlives one of its users", async () => {
  const colors = await run(async ({ createStage }) => {
    const { manager, load, add, colors } = await createStage();
    const [kept, dropped] = [await load("/squares.json"), await load("/squares.json?again")];
    kept.isGCIgnored = true;
    manager.gc();
    add(kept.instantiate());
    return dropped.destroyed ? colors() : [];
  });
  expectColors(colors, [WHITE, WHITE, WHITE]);
});

test("a material lives while any renderer uses it, by default or on a slot", async () => {
  const destroyed = await run(async ({ createStage, flatMaterial }) => {
    const { engine, manager, spawn, add, step } = await createStage();
    const renderer = await spawn("/squares.json");
    const shared = renderer.getMaterial()!;
    const [own, override, replaced] = [0, 1, 2].map(() => flatMaterial(engine, 1, 0, 0));
    const [left] = renderer.skeleton.slots;
    renderer.setMaterial(own);
    renderer.setMaterial(left, replaced);
    renderer.setMaterial(left, override);
    const clone = add(renderer.entity.clone());
    const changes = [() => {}, () => renderer.destroy(), () => (clone.resource = null), () => clone.entity.destroy()];
    return changes.map((change) => {
      change();
      manager.gc();
      step();
      return Object.entries({ shared, own, override, replaced }).flatMap(([name, { destroyed }]) =>
        destroyed ? name : [],
      );
    });
  });
  expect(destroyed).toEqual([
    ["shared", "replaced"],
    ["shared", "replaced"],
    ["shared", "override", "replaced"],
    ["shared", "own", "override", "replaced"],
  ]);
});

test("a completion callback may destroy the entity, clear the resource or bind another", async () => {
  const pictures = await run(async ({ createStage }) => {
    const { manager, spawn, load, step, picture, colors } = await createStage();
    const gem = Object.assign(await load("/assets/gem/gem.json"), { isGCIgnored: true });
    const pictures = [];
    for (const ending of ["destroy", "clear", "rebind"]) {
      const renderer = await spawn("/squares.json");
      const complete = () => {
        if (ending === "destroy") renderer.entity.destroy();
        else renderer.resource = ending === "rebind" ? gem : null;
        manager.gc();
      };
      renderer.state.setAnimation(0, "slide", false).listener = { complete };
      step(0.1);
      const leftHalf = picture(2).filter((_, index) => index % 256 < 128 && index % 4 < 3);
      pictures.push({ oldArt: leftHalf.some((byte) => byte > 0), next: colors([-20])[0] });
      if (ending === "rebind") pictures.push(picture().some((byte, index) => index % 4 < 3 && byte > 0));
    }
    return pictures;
  });
  const ended = { oldArt: false, next: BLACK };
  expect(pictures).toEqual([ended, ended, ended, true]);
});

test("a binding that ends between the update and the camera's render is not drawn", async () => {
  const colors = await run(async ({ createStage, Galacean }) => {
    const { camera, manager, spawn, colors } = await createStage();
    const renderer = await spawn("/squares.json");
    class Unbind extends Galacean.Script {
      override onBeginRender() {
        renderer.resource = null;
        manager.gc();
      }
    }
    camera.entity.addComponent(Unbind);
    return colors();
  });
  expectColors(colors, [BLACK, BLACK, BLACK]);
});

test("using what is unbound, destroyed or another engine's is an error that says so", async () => {
  const errors = await run(async ({ createStage, failure, Spine }) => {
    const [stage, otherStage] = [await createStage(), await createStage()];
    const renderer = stage.root.createChild().addComponent(Spine.SpineAnimationRenderer);
    const [resource, foreign] = [await stage.load("/squares.json"), await otherStage.load("/squares.json")];
    stage.step();
    resource.destroy();
    const errors = {
      physics: renderer.physics,
      skeleton: await failure(() => renderer.skeleton),
      state: await failure(() => renderer.state),
      foreign: await failure(() => (renderer.resource = foreign)),
      instantiate: await failure(() => resource.instantiate()),
      bind: await failure(() => (renderer.resource = resource)),
    };
    renderer.destroy();
    return { ...errors, destroyed: await failure(() => renderer.skeleton) };
  });
  const [unbound, destroyed] = [expect.stringMatching(/no resource/), expect.stringMatching(/destroyed/)];
  const foreign = expect.stringMatching(/another engine/);
  expect(errors).toEqual({
    physics: null,
    skeleton: unbound,
    state: unbound,
    foreign,
    instantiate: destroyed,
    bind: destroyed,
    destroyed,
  });
});

test("destroying an engine leaves another that has the same backend working", async () => {
  const colors = await run(async ({ createStage, Spine42Runtime }) => {
    const spine = new Spine42Runtime();
    const [doomed, stage] = [await createStage({ spine }), await createStage({ spine })];
    await Promise.all([doomed.spawn("/squares.json"), stage.spawn("/squares.json")]);
    doomed.step();
    doomed.engine.destroy();
    return stage.colors();
  });
  expectColors(colors, [WHITE, WHITE, WHITE]);
});
