// Runs in the page: crowds of walking characters in each renderer. The canvas is tiny, since pixels are not timed.

import { Camera, MSAASamples, WebGLEngine } from "@galacean/engine";
import { SpineAnimationRenderer, type SpineResource } from "@rachis/galacean";
import { SpineAllRuntime } from "@rachis/spine-all";
import { type Placed, WebGLRenderer } from "@rachis/webgl";

/** Plays some frames, and waits until they have been drawn. */
export type Play = (frames: number) => void;

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the official script is not a dependency
declare const spine: any;

const [SIDE, SCALE, FRAME] = [32, 0.01, 1 / 60];
const SPINEBOY = { url: "/4.2/spineboy/spineboy-pro.skel", atlasUrl: "/4.2/spineboy/spineboy.atlas" };
const RAPTOR = { url: "/4.2/raptor/raptor-pro.skel", atlasUrl: "/4.2/raptor/raptor.atlas" };
type Source = typeof SPINEBOY;

const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });

export const webgl = (count: number) => ours(count, [SPINEBOY]);
export const webglMixed = (count: number) => ours(count, [SPINEBOY, RAPTOR]);
export const webglOutlined = (count: number) => ours(count, [SPINEBOY], { width: 1 / SCALE });
export const spineWebgl = (count: number) => theirs(count, [SPINEBOY]);
export const spineWebglMixed = (count: number) => theirs(count, [SPINEBOY, RAPTOR]);

export async function galacean(count: number): Promise<Play> {
  const engine = await WebGLEngine.create({ canvas, spine: new SpineAllRuntime() });
  const item = { url: SPINEBOY.url, type: "Spine", params: { atlas: SPINEBOY.atlasUrl } };
  const resource = await engine.resourceManager.load<SpineResource>(item);
  const root = engine.sceneManager.activeScene.createRootEntity();
  const camera = root.createChild().addComponent(Camera);
  camera.entity.transform.setPosition(SIDE / 2, SIDE / 2, 10);
  Object.assign(camera, { isOrthographic: true, orthographicSize: SIDE / 2, msaaSamples: MSAASamples.None });
  for (const { x, y, time } of places(count)) {
    const entity = resource.instantiate();
    root.addChild(entity);
    entity.transform.setPosition(x, y, 0);
    entity.transform.setScale(SCALE, SCALE, 1);
    entity.getComponent(SpineAnimationRenderer)!.state.setAnimation(0, "walk", true).trackTime = time;
  }
  return playing(() => engine.update());
}

async function ours(count: number, sources: Source[], outline?: Placed["outline"]): Promise<Play> {
  const renderer = await WebGLRenderer.create({ canvas, spine: new SpineAllRuntime() });
  const resources = await Promise.all(sources.map((source) => renderer.runtime.load(source)));
  const items = places(count).map(({ x, y, time }, index) => {
    const art = resources[index % resources.length].instantiate();
    art.state.setAnimation(0, "walk", true).trackTime = time;
    return { art, x, y, scale: SCALE, outline };
  });
  return playing(() => {
    for (const { art } of items) art.update(FRAME);
    renderer.render(items);
  });
}

async function theirs(count: number, sources: Source[]): Promise<Play> {
  const gl = canvas.getContext("webgl2", { antialias: false })!;
  const [assets, renderer] = [new spine.AssetManager(gl), new spine.SceneRenderer(canvas, gl)];
  for (const { url, atlasUrl } of sources) {
    assets.loadBinary(url);
    assets.loadTextureAtlas(atlasUrl);
  }
  await assets.loadAll();
  const rigs = sources.map(({ url, atlasUrl }) =>
    new spine.SkeletonBinary(new spine.AtlasAttachmentLoader(assets.get(atlasUrl))).readSkeletonData(assets.get(url)),
  );
  const items = places(count).map(({ x, y, time }, index) => {
    const skeleton = Object.assign(new spine.Skeleton(rigs[index % rigs.length]), {
      x,
      y,
      scaleX: SCALE,
      scaleY: SCALE,
    });
    const state = new spine.AnimationState(new spine.AnimationStateData(skeleton.data));
    state.setAnimation(0, "walk", true).trackTime = time;
    return { skeleton, state };
  });
  renderer.camera.position.set(SIDE / 2, SIDE / 2, 0);
  return playing(() => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    renderer.begin();
    for (const { skeleton, state } of items) {
      state.update(FRAME);
      state.apply(skeleton);
      skeleton.update(FRAME);
      skeleton.updateWorldTransform(spine.Physics.update);
      renderer.drawSkeleton(skeleton);
    }
    renderer.end();
  });
}

function places(count: number): { x: number; y: number; time: number }[] {
  return Array.from({ length: count }, (_, index) => ({
    x: 8 + (index % 16),
    y: 4 + ((index >> 4) % 16),
    time: (index * 0.618034) % 1,
  }));
}

/** Reading the canvas makes the page wait for the GPU, and shows that something was drawn. */
function playing(frame: () => void): Play {
  const [gl, pixels] = [canvas.getContext("webgl2")!, new Uint32Array(SIDE * SIDE)];
  return (frames) => {
    for (let done = 0; done < frames; done++) frame();
    gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
    if (pixels.every((pixel) => pixel === pixels[0])) throw new Error("nothing was drawn");
  };
}
