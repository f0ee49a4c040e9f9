export type { SpineBackend } from "./backend.js";
