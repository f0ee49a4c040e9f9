import packed from "rachis-wasm/4.2.simd.js";

/** The backend for Spine 4.2. Only a browser without WebAssembly SIMD fetches the plain build. */
export class Spine42Runtime {
  readonly versions: readonly string[] = ["4.2"];

  async code(simd: boolean): Promise<string> {
    return simd ? packed : (await import("rachis-wasm/4.2.plain.js")).default;
  }
}
