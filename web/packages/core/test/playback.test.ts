import { beforeEach, describe, expect, test } from "vitest";
import type { AnimationStateListener, SpineAnimationRenderer, SpineResource, TrackEntry } from "../src/index.js";
import { GEM, PIP, drawn, play, sampleRuntime } from "./samples.js";

const { runtime } = await sampleRuntime();
const gem = await runtime.load(GEM);
let resource: SpineResource;
let pip: SpineAnimationRenderer;
let heard: string[];

beforeEach(async () => {
  resource = await runtime.load(PIP);
  pip = resource.instantiate();
  heard = [];
});

function recorder(prefix = ""): AnimationStateListener {
  const kinds = ["start", "interrupt", "end", "dispose", "complete"];
  const note = (kind: string) => (entry: TrackEntry) => heard.push(`${prefix}${kind} ${entry.animation?.name}`);
  return Object.fromEntries(kinds.map((kind) => [kind, note(kind)]));
}

describe("tracks", () => {
  test("a queued animation follows, fading by the resource's shared mix", () => {
    resource.stateData.defaultMix = 0.25;
    resource.stateData.setMix("idle", "walk", 0.5);
    const attack = pip.state.setAnimation(2, "attack", false);
    const idle = pip.state.addAnimation(2, resource.skeletonData.findAnimation("idle")!, true, 0);
    expect([attack.next, attack.mixingFrom, idle.mixingFrom]).toEqual([idle, null, null]);
    expect([idle.mixDuration, resource.stateData.getMix("idle", "walk")]).toEqual([0.25, 0.5]);
    play(pip, 0.75);
    expect(pip.state.tracks.map((entry) => entry === idle)).toEqual([false, false, true]);
    expect(idle.mixingFrom).toBe(attack);
    expect(attack.next).toBeNull();
  });

  test("time scales multiply, and a crossfade ignores its entry's", () => {
    resource.stateData.defaultMix = 1;
    pip.state.setAnimation(0, "idle", true);
    pip.update(0);
    const entry = pip.state.setAnimation(0, "walk", true);
    [pip.timeScale, pip.state.timeScale, entry.timeScale] = [0.5, 0.25, 4];
    pip.update(1);
    expect([entry.trackTime, entry.mixTime, entry.mix]).toEqual([0.5, 0.125, 0.125]);
  });

  test("at time scale 0, a track time edit still shows", () => {
    const entry = pip.state.setAnimation(0, "hop");
    pip.timeScale = 0;
    entry.trackTime = 1;
    pip.update(1);
    expect([entry.trackTime, entry.isComplete(), entry.wasApplied()]).toEqual([1, true, true]);
    expect(entry.getAnimationTime()).toBeCloseTo(0.9);
    expect(pip.skeleton.getRootBone().worldX).toBeCloseTo(160);
  });

  test("wrong names and numbers are errors that change nothing", () => {
    const entry = pip.state.setAnimation(0, "idle");
    expect(() => pip.state.setAnimation(0, "wlak")).toThrow(/no animation "wlak"; the nearest are .*"walk"/);
    expect(() => pip.state.setAnimation(-1, "walk")).toThrow("track");
    expect(() => (entry.timeScale = -1)).toThrow("reverse");
    expect(() => (pip.timeScale = NaN)).toThrow("time scale");
    expect(() => pip.update(NaN)).toThrow("time step");
    expect([pip.state.getCurrent(0) === entry, entry.timeScale, pip.timeScale]).toEqual([true, 1, 1]);
  });

  test("a clone plays on by itself, without listeners", () => {
    pip.state.setAnimation(0, "walk", true).listener = recorder();
    pip.onUpdateLocal.on(() => heard.push("signal"));
    const clone = pip.clone();
    play(clone, 1);
    expect(clone.state.getCurrent(0)?.trackTime).toBeCloseTo(1);
    expect([pip.state.getCurrent(0)?.trackTime, heard]).toEqual([0, []]);
  });
});

describe("listeners", () => {
  test("they run within the command, the entry's first, with the entry that it returns", () => {
    let started: TrackEntry | undefined;
    pip.state.addListener(recorder());
    pip.state.addListener({ start: (entry) => entry.loop && (started = entry) });
    const idle = pip.state.setAnimation(0, "idle", true);
    expect(started).toBe(idle);
    idle.listener = recorder("own ");
    pip.state.clearTracks();
    expect(heard).toEqual(["start idle", "own end idle", "end idle", "own dispose idle", "dispose idle"]);
  });

  test("an event carries its values", () => {
    const events: unknown[] = [];
    pip.state.setAnimation(0, "attack").listener = { event: (_, event) => events.push(event) };
    play(pip, 1);
    expect(events).toMatchObject([{ data: resource.skeletonData.findEvent("hit"), time: expect.closeTo(0.37) }]);
  });

  test("an entry is readable while it is disposed, and never again", () => {
    const old = pip.state.setAnimation(0, "walk");
    old.alpha = 0.5;
    old.listener = { dispose: (entry) => heard.push(`${entry.alpha}`) };
    pip.state.clearTrack(0);
    const next = pip.state.setAnimation(0, "idle");
    expect(() => (old.alpha = 0)).toThrow("disposed");
    expect([heard, old.disposed, next.alpha]).toEqual([["0.5"], true, 1]);
  });

  test("a completion may play another animation, whose notices come after it", () => {
    pip.state.setAnimation(0, "attack").listener = { complete: () => pip.state.setAnimation(0, "idle", true) };
    pip.state.addListener(recorder());
    play(pip, 1);
    expect(heard).toEqual(["complete attack", "interrupt attack", "start idle", "end attack", "dispose attack"]);
  });

  test("a completion may destroy the instance", () => {
    pip.state.setAnimation(0, "attack").listener = { ...recorder(), complete: () => pip.destroy() };
    pip.onUpdateComplete.on(() => heard.push("signal"));
    pip.update(1);
    expect([heard, pip.destroyed]).toEqual([["end attack", "dispose attack"], true]);
  });

  test("a completion may rebind, and then only the new resource is drawn", () => {
    pip.state.setAnimation(0, "attack").listener = { complete: () => (pip.resource = gem) };
    pip.update(1);
    expect(drawn(pip).batches.map(({ texture }) => texture.page.name)).toContain("gem.png");
    expect(drawn(pip).bounds?.width).toBeLessThan(50);
  });

  test("they may be added and removed during delivery", () => {
    const [removed, added] = [recorder("removed "), recorder("added ")];
    pip.state.addListener({ start: () => (pip.state.removeListener(removed), pip.state.addListener(added)) });
    pip.state.addListener(removed);
    pip.state.setAnimation(0, "idle");
    pip.state.clearTracks();
    expect(heard).toEqual(["added end idle", "added dispose idle"]);
  });

  test("one that throws keeps neither the others nor later frames from running", () => {
    const fail = () => {
      throw new Error("oops");
    };
    pip.state.setAnimation(0, "attack").listener = { complete: fail, end: fail };
    pip.state.addListener(recorder());
    expect(() => pip.update(1)).toThrow("oops");
    pip.update(0.1);
    expect(() => pip.destroy()).toThrow("oops");
    expect(heard).toEqual(["complete attack", "end attack", "dispose attack"]);
    expect(drawn(resource.instantiate()).vertexCount).toBeGreaterThan(100);
  });
});

describe("signals", () => {
  const SIGNALS = ["onBeforeApply", "onUpdateLocal", "onUpdateWorld", "onUpdateComplete"] as const;

  test("they fire in order, also at time scale 0, and survive rebinding", () => {
    for (const name of [...SIGNALS].reverse()) pip[name].on((source) => heard.push(`${name} ${source === pip}`));
    pip.timeScale = 0;
    pip.resource = gem;
    pip.update(1);
    expect(heard).toEqual(SIGNALS.map((name) => `${name} true`));
  });

  test("a local edit is solved for the next signal, except after the last", () => {
    const root = pip.skeleton.getRootBone();
    const seen: number[] = [];
    for (const name of SIGNALS) pip[name].on(() => (seen.push(root.worldX), (root.x += 10)));
    pip.update(0);
    expect([...seen, root.worldX]).toEqual([0, 0, 20, 30, 30]);
  });

  test("the preliminary solve does not step physics", () => {
    const plain = pip.clone();
    pip.onUpdateWorld.on(() => heard.push("world"));
    for (const instance of [pip, plain]) {
      instance.state.setAnimation(0, "hop");
      play(instance, 0.5);
    }
    expect(heard).toHaveLength(30);
    expect(pip.skeleton.findBone("scarf-3")!.worldY).toBeCloseTo(plain.skeleton.findBone("scarf-3")!.worldY, 3);
  });
});
