// The sample skeletons, and a runtime that loads them from disk with stand-in images.

import { SpineAllRuntime } from "@rachis/spine-all";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../build/paths.mjs";
import { type SpineAnimationRenderer, SpineGeometry, SpineRuntime, type SpineRuntimeOptions } from "../src/index.js";

export const PIP = "pip/pip.json";
export const PIP_38 = { url: "pip/pip-3.8.json", atlasUrl: "pip/pip.atlas" };
export const GEM = "gem/gem.json";
export const BLOB = "blob/blob.json";

export function asset(path: string): Buffer {
  return readFileSync(join(ROOT, "assets", path));
}

export function assetText(path: string): string {
  return asset(path).toString();
}

/** `files` are served ahead of the samples. It notes every URL asked for, and the images that are not yet released. */
export async function sampleRuntime(options: Partial<SpineRuntimeOptions> = {}) {
  const [requests, images, files] = [[] as string[], new Set<object>(), new Map<string, string | Uint8Array>()];
  const fetch = async (url: string) => {
    requests.push(url);
    const path = decodeURIComponent(url.split(/[?#]/)[0]);
    return Buffer.from(files.get(path) ?? asset(path));
  };
  const load = async (source: string | Uint8Array) => {
    const png = Buffer.from(typeof source === "string" ? await fetch(source) : source);
    const image = { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
    images.add(image);
    return image;
  };
  const runtime = await SpineRuntime.create({
    spine: new SpineAllRuntime(),
    fetch,
    images: { load, release: (image) => images.delete(image) },
    ...options,
  });
  return { runtime, requests, images, files };
}

export function drawn(instance: SpineAnimationRenderer): SpineGeometry {
  const geometry = new SpineGeometry();
  geometry.draw(instance);
  return geometry;
}

export function play(instance: SpineAnimationRenderer, seconds: number): void {
  for (let frame = 0; frame < Math.round(seconds * 60); frame++) instance.update(1 / 60);
}

/** Pip's JSON after an edit. */
export function editedPip(edit: (json: ReturnType<typeof JSON.parse>) => void) {
  const json = JSON.parse(assetText(PIP));
  edit(json);
  return { skeleton: JSON.stringify(json), atlas: assetText("pip/pip.atlas") };
}

/** An atlas's text with its page marked as premultiplied. */
export function premultiplied(atlas: string): string {
  return atlas.replace(/^repeat:.*$/m, "$&\npma: true");
}
