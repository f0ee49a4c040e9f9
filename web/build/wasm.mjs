// Compiles `crates/rachis-wasm` into the modules that the packages embed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pack } from "./pack.mjs";
import { GENERATED, ROOT, WEB } from "./paths.mjs";
import { TARGET, wasmToolchain } from "./toolchain.mjs";

const BACKENDS = ["3.8", "4.0", "4.1", "4.2", "4.3", "all"];

/** Every module, as `contents.flavour`. */
export const MODULES = [
  ...BACKENDS.map((backend) => `${backend}.simd`),
  ...BACKENDS.map((backend) => `${backend}.plain`),
  "upload.plain",
];

/**
 * Plain modules are for ads, so they must be small. Rust's size levels leave the loops over a vector's lanes rolled up.
 * Level 2 with little inlining and no other unrolling is smaller than level `s`, and faster.
 */
const SMALL = [
  "inline-threshold=15",
  "inlinehint-threshold=75",
  "unroll-runtime=false",
  "unroll-allow-partial=false",
  "unroll-allow-peeling=false",
];

/** The compiler flags of each, beside those of its Cargo profile. */
const FLAVOURS = {
  simd: ["-Ctarget-feature=+simd128"],
  plain: ["--cfg=rachis_small", ...SMALL.map((option) => `-Cllvm-args=-${option}`)],
};

/**
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
async function run(program, args, env) {
  const [status] = await once(spawn(program, args, { cwd: ROOT, env, stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed`);
}

/**
 * Writes `generated/MODULE.wasm`, and `generated/MODULE.js`, which exports it packed.
 * @param {string} module
 * @param {NodeJS.ProcessEnv} toolchain
 */
async function buildModule(module, toolchain) {
  const [contents, flavour] = module.split(/\.(?=\D)/);
  const [profile, rustc] = [`wasm-${flavour}`, FLAVOURS[/** @type {keyof FLAVOURS} */ (flavour)]];
  const feature = contents.replace(/(\d)\.(\d)/, "spine$1$2");
  // A folder per flavour, so that both build at once. Source paths end up in panic messages, so they are shortened.
  const target = join(ROOT, "target", profile);
  const flags = [...rustc, `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`];
  const env = { ...toolchain, CARGO_TARGET_DIR: target, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  const selection = ["-p", "rachis-wasm", "--no-default-features", "--features", feature];
  await run("cargo", ["build", "--quiet", ...selection, "--target", TARGET, "--profile", profile], env);

  const wasm = join(GENERATED, `${module}.wasm`);
  copyFileSync(join(target, TARGET, profile, "rachis_wasm.wasm"), wasm);
  await run(process.execPath, [join(WEB, "build/optimise.mjs"), wasm, flavour]);

  const packed = await pack(readFileSync(wasm));
  writeFileSync(join(GENERATED, `${module}.js`), `export default "${packed}";\n`);
  console.log(`${module}: ${readFileSync(wasm).length} bytes, ${packed.length} packed`);
}

/** @param {string[]} modules Some of {@link MODULES}. */
export async function buildWasm(modules) {
  const unknown = modules.find((module) => !MODULES.includes(module));
  if (unknown !== undefined) throw new Error(`there is no module "${unknown}": choose from ${MODULES.join(", ")}`);
  if (modules.length === 0) return;
  mkdirSync(GENERATED, { recursive: true });
  const toolchain = wasmToolchain();
  const buildFlavour = async (/** @type {string} */ flavour) => {
    for (const module of modules.filter((name) => name.endsWith(flavour))) await buildModule(module, toolchain);
  };
  await Promise.all(Object.keys(FLAVOURS).map(buildFlavour));
}
