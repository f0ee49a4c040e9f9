export { MAX_IMAGE_SIDE, bitmapLoader, decodeImage } from "./loading/bitmaps.js";
export { naming } from "./loading/source.js";
export * from "./measure.js";
export { SpineRuntime, type SpineRuntimeOptions } from "./runtime.js";
