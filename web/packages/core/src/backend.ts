/** The compiled runtime for some Spine versions. It is a plain value: making one registers and compiles nothing. */
export interface SpineBackend {
  /** The versions that it plays, such as `"4.2"`. */
  readonly versions: readonly string[];
  /** Its packed WebAssembly module, given whether SIMD instructions may be used. */
  code(simd: boolean): string | Promise<string>;
}
