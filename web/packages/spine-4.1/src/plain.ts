import packed from "rachis-wasm/4.1.plain.js";

/** The backend for Spine 4.1, built for size and without SIMD. */
export class Spine41Runtime {
  readonly versions: readonly string[] = ["4.1"];

  code(): string {
    return packed;
  }
}
