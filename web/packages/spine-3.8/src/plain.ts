import packed from "rachis-wasm/3.8.plain.js";

/** The backend for Spine 3.8, built for size and without SIMD. */
export class Spine38Runtime {
  readonly versions: readonly string[] = ["3.8"];

  code(): string {
    return packed;
  }
}
