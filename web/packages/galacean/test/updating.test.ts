import { beforeEach, expect, test } from "vitest";
import type { SpineAnimationRenderer } from "@rachis/galacean";
import { BLACK, WHITE, expectColors, useStage } from "./squares.js";

const { run, serveSquares } = useStage();
beforeEach(() => serveSquares());

test("the signals fire in order after scripts' late update, also at time scale 0", async () => {
  const log = await run(async ({ createStage, Galacean }) => {
    const { root, spawn, step } = await createStage();
    const renderer = await spawn("/squares.json");
    const log: string[] = [];
    class Late extends Galacean.Script {
      override onLateUpdate() {
        log.push("onLateUpdate");
      }
    }
    root.createChild().addComponent(Late);
    for (const name of ["onUpdateComplete", "onUpdateWorld", "onUpdateLocal", "onBeforeApply"] as const) {
      renderer[name].on((source) => log.push(source === renderer ? name : "another source"));
    }
    renderer.timeScale = 0;
    step(0.1);
    return log;
  });
  expect(log).toEqual(["onLateUpdate", "onBeforeApply", "onUpdateLocal", "onUpdateWorld", "onUpdateComplete"]);
});

test("a listener's edit is drawn in the same frame, through a change of resource, until it is removed", async () => {
  const pictures = await run(async ({ createStage }) => {
    const { spawn, load, colors } = await createStage();
    const renderer = await spawn("/squares.json");
    const lift = (source: SpineAnimationRenderer) => (source.skeleton.findBone("root")!.y = 20);
    renderer.onUpdateLocal.on(lift);
    const pictures = [colors([0])];
    renderer.resource = await load("/squares.json?again");
    pictures.push(colors([0]));
    renderer.onUpdateLocal.off(lift);
    renderer.skeleton.setToSetupPose();
    return [...pictures, colors([0])];
  });
  expectColors(pictures.flat(), [BLACK, BLACK, WHITE]);
});

test("listeners may be added and removed during dispatch, and once-listeners fire once", async () => {
  const log = await run(async ({ createStage }) => {
    const { spawn, step } = await createStage();
    const { onUpdateLocal: signal } = await spawn("/squares.json");
    const log: string[] = [];
    const [removed, added] = ["removed", "added"].map((name) => () => log.push(name));
    signal.once(() => {
      log.push("once");
      signal.off(removed);
      signal.on(added);
    });
    signal.on(removed);
    step();
    step();
    return log;
  });
  expect(log).toEqual(["once", "added"]);
});

test("a clone gets component listeners, moved to its own components, and no function listeners", async () => {
  const { both, afterDestroy, listening } = await run(async ({ createStage, Galacean, Spine }) => {
    const { root, load, step } = await createStage();
    const log: string[] = [];
    class Ear extends Galacean.Script {
      hear(source: SpineAnimationRenderer) {
        const place = this.entity.parent === root ? "outside" : `${this.entity.parent!.name} ${this.entity.name}`;
        log.push(`${place} #${this.entity.getComponents(Ear, []).indexOf(this)} hears ${source.entity.parent!.name}`);
      }
    }
    const group = root.createChild("original");
    const art = (await load("/squares.json")).instantiate();
    group.addChild(art);
    const sibling = group.createChild("sibling");
    const [, inside, outside] = [sibling, sibling, root.createChild()].map((entity) => entity.addComponent(Ear));
    const signal = art.getComponent(Spine.SpineAnimationRenderer)!.onUpdateComplete;
    signal.on(inside, "hear");
    signal.on(outside, "hear");
    const plain = () => log.push("function");
    signal.on(plain);
    root.addChild(Object.assign(group.clone(), { name: "clone" }));
    step();
    const both = log.splice(0).sort();
    signal.off(plain);
    signal.off(inside, "hear");
    outside.destroy();
    step();
    return { both, afterDestroy: log, listening: signal.hasListeners };
  });
  expect(both).toEqual([
    "clone sibling #1 hears clone",
    "function",
    "original sibling #1 hears original",
    "outside #0 hears clone",
    "outside #0 hears original",
  ]);
  expect(afterDestroy).toEqual(["clone sibling #1 hears clone"]);
  expect(listening).toBe(false);
});

test("a clone starts with the same pose, playback and settings, and goes its own way", async () => {
  const { heights, tintBlack } = await run(async ({ createStage }) => {
    const { spawn, add, step } = await createStage();
    const renderer = await spawn("/squares.json");
    Object.assign(renderer, { timeScale: 0.5, tintBlack: false });
    renderer.state.setAnimation(0, "slide", false);
    step(0.4);
    const clone = add(renderer.entity.clone());
    renderer.timeScale = 0;
    step(0.4);
    return { heights: [renderer, clone].map(({ skeleton }) => skeleton.bones[0].worldY), tintBlack: clone.tintBlack };
  });
  expect(heights).toEqual([expect.closeTo(2), expect.closeTo(4)]);
  expect(tintBlack).toBe(false);
});

test("skins, mixing, slots and physics are reached through the resource and the renderer", async () => {
  const facts = await run(async ({ createStage }) => {
    const { spawn, step } = await createStage();
    const renderer = await spawn("/assets/pip/pip.json");
    const old = await spawn({ urls: ["/assets/pip/pip-3.8.json", "/assets/pip/pip.atlas"] });
    const { resource, skeleton, state, physics } = renderer;
    resource!.stateData.defaultMix = 0.2;
    state.setAnimation(0, "attack", false);
    const mix = state.addAnimation(0, "idle", true, 0).mixDuration;
    const skin = resource!.createSkin("mine");
    skin.addSkin(resource!.skeletonData.findSkin("knight")!);
    skeleton.setSkin(skin);
    skeleton.setSlotsToSetupPose();
    if (!physics?.supported) throw new Error("4.2 has physics");
    physics.value.physicsTranslate(1, 0);
    for (const constraint of physics.value.physicsConstraints) constraint.reset();
    step(0.1);
    const shield = skeleton.findSlot("shield")!.attachment?.name;
    return { mix, shield, constraints: physics.value.physicsConstraints.length, old: old.physics };
  });
  const old = { supported: false, reason: expect.stringContaining("3.8") };
  expect(facts).toEqual({ mix: expect.closeTo(0.2), shield: expect.stringContaining("shield"), constraints: 7, old });
});
