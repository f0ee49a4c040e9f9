import packed from "rachis-wasm/all.plain.js";

/** The backend for Spine 3.8 to 4.3, built for size and without SIMD. */
export class SpineAllRuntime {
  readonly versions: readonly string[] = ["3.8", "4.0", "4.1", "4.2", "4.3"];

  code(): string {
    return packed;
  }
}
