// Runs in the page: a small engine that is stepped by hand, in which a world unit is a pixel.

import * as Galacean from "@galacean/engine";
import * as Spine from "@rachis/galacean";
import { SpineAllRuntime } from "@rachis/spine-all";

export { Spine38Runtime } from "@rachis/spine-3.8";
export { Spine42Runtime } from "@rachis/spine-4.2";
export { Galacean, Spine };

const SIZE = 64;

// The engine takes its frame time from this clock.
let milliseconds = 0;
performance.now = () => milliseconds;

const teardowns: (() => void)[] = [];

/** A page may hold only a few contexts. */
export function destroyStages(): void {
  teardowns.splice(0).forEach((teardown) => teardown());
}

/** Pass `{ spine: undefined }` for an engine with no backend. */
export async function createStage(configuration: Partial<Galacean.WebGLEngineConfiguration> = {}) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const engine = await Galacean.WebGLEngine.create({ canvas, spine: new SpineAllRuntime(), ...configuration });
  const gl = (canvas.getContext("webgl2") ?? canvas.getContext("webgl"))!;
  teardowns.push(() => {
    engine.destroy();
    gl.getExtension("WEBGL_lose_context")?.loseContext();
  });
  const manager = engine.resourceManager;
  const scene = engine.sceneManager.activeScene;
  const root = scene.createRootEntity();
  const camera = root.createChild().addComponent(Galacean.Camera);
  camera.entity.transform.setPosition(0, 0, 10);
  Object.assign(camera, { isOrthographic: true, orthographicSize: SIZE / 2, msaaSamples: Galacean.MSAASamples.None });
  scene.background.solidColor.set(0, 0, 0, 1);
  engine.time.maximumDeltaTime = 10;

  let drawCalls = 0;
  const drawElements = gl.drawElements.bind(gl);
  gl.drawElements = (...parameters) => {
    drawCalls++;
    drawElements(...parameters);
  };

  const load = (item: string | Galacean.LoadItem) =>
    manager.load<Spine.SpineResource>({ type: "Spine", ...(typeof item === "string" ? { url: item } : item) });

  const add = (entity: Galacean.Entity) => {
    root.addChild(entity);
    return entity.getComponent(Spine.SpineAnimationRenderer)!;
  };

  /** Runs a frame, and returns the number of indexed draw calls in it. */
  const step = (seconds = 0) => {
    milliseconds += seconds * 1000;
    drawCalls = 0;
    engine.update();
    return drawCalls;
  };

  /** Runs a frame, and returns all of its pixels, from the bottom row up. */
  const picture = (seconds = 0) => {
    step(seconds);
    const pixels = new Uint8Array(SIZE * SIZE * 4);
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return Array.from(pixels);
  };

  /** Runs a frame, and returns the colours at some places on the x axis: by default, those of the three squares. */
  const colors = (places = [-20, 0, 20]) => {
    const row = picture().slice(SIZE * SIZE * 2);
    return places.map((x) => row.slice((SIZE / 2 + x) * 4).slice(0, 3));
  };

  const spawn = async (item: string | Galacean.LoadItem) => add((await load(item)).instantiate());
  const count = (type: abstract new (...parameters: never[]) => object) =>
    manager.findResourcesByType(type as never).length;
  return { engine, gl, manager, scene, root, camera, load, add, spawn, step, picture, colors, count };
}

/** The message of the error that an action throws or rejects with. */
export async function failure(action: () => unknown): Promise<string> {
  try {
    await action();
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
  throw new Error("the action succeeded");
}

let shaders = 0;

/** A pass whose colour is a GLSL expression of `texel`, `light`, `dark`, `sourceFactor` and `material_Tint`. */
export function customPass(color: string): Galacean.ShaderPass {
  const varyings = "varying vec2 uv; varying vec4 light; varying vec4 dark;";
  const vertex = `${varyings}
    uniform mat4 renderer_MVPMat;
    attribute vec3 POSITION; attribute vec2 TEXCOORD_0; attribute vec4 LIGHT_COLOR; attribute vec4 DARK_COLOR;
    void main() {
      gl_Position = renderer_MVPMat * vec4(POSITION, 1.0); uv = TEXCOORD_0; light = LIGHT_COLOR;
      #ifdef RENDERER_TINT_BLACK
        dark = DARK_COLOR;
      #else
        dark = vec4(0.0, 0.0, 1.0, 1.0);
      #endif
    }`;
  const fragment = `#include <common>
    ${varyings}
    uniform sampler2D renderElement_SpineTexture;
    uniform float renderElement_SpineSourceColorBlendFactor;
    uniform vec4 material_Tint;
    void main() {
      vec4 texel = texture2DSRGB(renderElement_SpineTexture, uv);
      float sourceFactor = renderElement_SpineSourceColorBlendFactor;
      gl_FragColor = ${color};
    }`;
  return new Galacean.ShaderPass(vertex, fragment);
}

export function materialOf(engine: Galacean.Engine, pass: Galacean.ShaderPass): Spine.SpineMaterial {
  return new Spine.SpineMaterial(engine, Galacean.Shader.create(`custom ${shaders++}`, [pass]));
}

/** A material that fills triangles with an opaque linear colour. */
export function flatMaterial(engine: Galacean.Engine, red: number, green: number, blue: number): Spine.SpineMaterial {
  const material = materialOf(engine, customPass("material_Tint"));
  material.shaderData.setVector4("material_Tint", new Galacean.Vector4(red, green, blue, 1));
  return material;
}
