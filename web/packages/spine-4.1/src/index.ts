import packed from "rachis-wasm/4.1.simd.js";

/** The backend for Spine 4.1. Only a browser without WebAssembly SIMD fetches the plain build. */
export class Spine41Runtime {
  readonly versions: readonly string[] = ["4.1"];

  async code(simd: boolean): Promise<string> {
    return simd ? packed : (await import("rachis-wasm/4.1.plain.js")).default;
  }
}
