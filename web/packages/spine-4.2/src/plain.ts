import packed from "rachis-wasm/4.2.plain.js";

/** The backend for Spine 4.2, built for size and without SIMD. */
export class Spine42Runtime {
  readonly versions: readonly string[] = ["4.2"];

  code(): string {
    return packed;
  }
}
