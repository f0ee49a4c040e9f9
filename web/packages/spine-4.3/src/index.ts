import packed from "rachis-wasm/4.3.simd.js";

/** The backend for Spine 4.3. Only a browser without WebAssembly SIMD fetches the plain build. */
export class Spine43Runtime {
  readonly versions: readonly string[] = ["4.3"];

  async code(simd: boolean): Promise<string> {
    return simd ? packed : (await import("rachis-wasm/4.3.plain.js")).default;
  }
}
