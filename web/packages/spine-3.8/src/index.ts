import packed from "rachis-wasm/3.8.simd.js";

/** The backend for Spine 3.8. Only a browser without WebAssembly SIMD fetches the plain build. */
export class Spine38Runtime {
  readonly versions: readonly string[] = ["3.8"];

  async code(simd: boolean): Promise<string> {
    return simd ? packed : (await import("rachis-wasm/3.8.plain.js")).default;
  }
}
