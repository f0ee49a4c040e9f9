// Finds or installs a Rust toolchain that can build WebAssembly.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96";

/** @param {NodeJS.ProcessEnv} env */
function hasTarget(env) {
  const printed = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env, encoding: "utf8" });
  return printed.status === 0 && existsSync(printed.stdout.trim());
}

/** The environment in which `cargo` builds for {@link TARGET}. */
export function wasmToolchain() {
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "rachis", "wasm-toolchain");
  const active = process.env;
  const cached = { ...active, PATH: join(prefix, "bin") + delimiter + active.PATH };
  const installed = [active, cached].find(hasTarget);
  if (installed) return installed;

  spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit", timeout: 300_000 });
  if (hasTarget(active)) return active;

  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
  spawnSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", ...packages], { stdio: "inherit" });
  if (hasTarget(cached)) return cached;
  throw new Error(`Rust's ${TARGET} target is missing, and neither rustup nor micromamba could install it`);
}
