import type { AtlasPage, SpineTexture } from "../texture.js";

/** A page's image: its URL, the bytes of its file, or a texture, of which the resource becomes one more user. */
export type PageSource = string | Uint8Array | SpineTexture;

/** A skeleton and an atlas in memory. */
export interface SpineFiles {
  /** The JSON or binary export. */
  skeleton: string | Uint8Array;
  /** The atlas's text. */
  atlas: string | Uint8Array;
  /** Multiplies every length in the skeleton. */
  scale?: number;
}

/** What to load. Whatever is not given in memory is fetched. */
export interface SpineSource extends Partial<SpineFiles> {
  /** Where the skeleton is. */
  url?: string;
  /** Where the atlas is: by default the sibling `.atlas`, without the query and fragment of `url`. */
  atlasUrl?: string;
  /** Gets this skeleton and atlas, in place of the runtime's way. */
  fetch?: Fetcher;
  /** Pages by name, or from a function. The others are fetched by name, relative to the atlas. */
  pages?:
    | Readonly<Record<string, PageSource>>
    | ((page: AtlasPage, index: number) => PageSource | undefined | Promise<PageSource | undefined>);
}

/** Gets the bytes at a URL. */
export type Fetcher = (url: string) => Promise<Uint8Array>;

/** Gets them with `fetch`. */
export async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
  return new Uint8Array(await response.arrayBuffer());
}

/** Runs some work, and puts the name of the file that it concerns into any error. */
export async function naming<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    const shown = file.startsWith("data:") ? file.slice(0, 40) + "..." : file;
    throw new Error(`cannot load ${shown}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
