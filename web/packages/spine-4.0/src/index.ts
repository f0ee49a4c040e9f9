import packed from "rachis-wasm/4.0.simd.js";

/** The backend for Spine 4.0. Only a browser without WebAssembly SIMD fetches the plain build. */
export class Spine40Runtime {
  readonly versions: readonly string[] = ["4.0"];

  async code(simd: boolean): Promise<string> {
    return simd ? packed : (await import("rachis-wasm/4.0.plain.js")).default;
  }
}
