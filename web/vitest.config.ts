import { defineConfig } from "vitest/config";
import { ALIASES, SOURCE_CONDITION } from "./build/paths.mjs";

export default defineConfig({
  resolve: { alias: ALIASES },
  ssr: { resolve: { conditions: [SOURCE_CONDITION, "node"] } },
  // Software WebGL on a busy machine is slow.
  test: { testTimeout: 120_000, hookTimeout: 120_000, maxWorkers: 2 },
});
