import packed from "rachis-wasm/4.0.plain.js";

/** The backend for Spine 4.0, built for size and without SIMD. */
export class Spine40Runtime {
  readonly versions: readonly string[] = ["4.0"];

  code(): string {
    return packed;
  }
}
