import type { AtlasPage, Sampling } from "../texture.js";
import type { Module } from "../wasm/module.js";

const SAMPLINGS: readonly Sampling[] = ["nearest", "linear"];

/**
 * An atlas's pages, each with the reason why it cannot be drawn without its image.
 * If they are to be `drawn`, a premultiplied one is refused.
 */
export function readPages(module: Module, atlas: string | Uint8Array, drawn: boolean): [AtlasPage, string][] {
  const reply = module.call("atlas_pages", atlas, drawn);
  return reply.rest(() => [
    {
      name: reply.text(),
      width: reply.number(),
      height: reply.number(),
      minFilter: SAMPLINGS[reply.number()],
      mipmapFilter: SAMPLINGS[reply.number()] ?? null,
      magFilter: SAMPLINGS[reply.number()],
      repeatU: reply.number() > 0,
      repeatV: reply.number() > 0,
    },
    reply.text(),
  ]);
}
