import packed from "rachis-wasm/4.3.plain.js";

/** The backend for Spine 4.3, built for size and without SIMD. */
export class Spine43Runtime {
  readonly versions: readonly string[] = ["4.3"];

  code(): string {
    return packed;
  }
}
