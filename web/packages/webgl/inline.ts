// The entry point of the inline script: the API, the renderer and the 4.2 backend without SIMD.

export * from "@rachis/core";
export * from "@rachis/spine-4.2/plain";
export * from "./src/index.js";
