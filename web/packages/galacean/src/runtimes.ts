import type { Engine } from "@galacean/engine";
import { type SpineBackend, SpineRuntime } from "@rachis/core";
import { SharedMeshes } from "./shared-mesh.js";

declare module "@galacean/engine" {
  interface WebGLEngineConfiguration {
    /** The Spine backends of this engine. */
    spine?: SpineBackend | readonly SpineBackend[];
  }
}

/** What the skeletons of one engine share. */
interface EngineRuntime {
  readonly runtime: SpineRuntime;
  readonly meshes: SharedMeshes;
}

const runtimes = new WeakMap<Engine, EngineRuntime>();

/** Compiles an engine's backends. */
export async function startRuntime(engine: Engine, spine: SpineBackend | readonly SpineBackend[]): Promise<void> {
  runtimes.set(engine, { runtime: await SpineRuntime.create({ spine }), meshes: new SharedMeshes(engine) });
}

/** It throws for an engine that was given no backend. */
export function runtimeOf(engine: Engine): EngineRuntime {
  const found = runtimes.get(engine);
  if (found) return found;
  throw new Error("this engine has no Spine backend: import the adapter, then pass `spine` to `WebGLEngine.create`");
}
