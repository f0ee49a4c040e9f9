import packed from "rachis-wasm/all.simd.js";

/** The backend for Spine 3.8 to 4.3. Only a browser without WebAssembly SIMD fetches the plain build. */
export class SpineAllRuntime {
  readonly versions: readonly string[] = ["3.8", "4.0", "4.1", "4.2", "4.3"];

  async code(simd: boolean): Promise<string> {
    return simd ? packed : (await import("rachis-wasm/all.plain.js")).default;
  }
}
