export { Spine42Runtime } from "@rachis/spine-4.2";
export * from "../src/index.js";
export { Upload } from "../src/upload.js";
