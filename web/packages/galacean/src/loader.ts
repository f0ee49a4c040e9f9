import {
  AssetPromise,
  type Engine,
  type EngineConfiguration,
  type LoadItem,
  Loader,
  type ResourceManager,
  type Texture2D,
  Utils,
  type WebGLEngineConfiguration,
} from "@galacean/engine";
import { type AtlasPage, type SpineTexture, naming } from "@rachis/core";
import { dependency, ownEntry, requestBytes } from "./assets.js";
import type { InternalManager } from "./internals.js";
import { acquirePage } from "./pages.js";
import { SpineResource } from "./resource.js";
import { runtimeOf, startRuntime } from "./runtimes.js";

/** The `params` of a load. */
export interface SpineLoadParams {
  /** The atlas's URL, in place of the sibling `.atlas`. */
  atlas?: string;
  /** URLs or sRGB textures by page name, in place of the files beside the atlas. */
  textures?: Record<string, string | Texture2D>;
}

/** Loads `{ url }`, or `{ urls: [skeleton, atlas, ...pages] }`. */
export class SpineLoader extends Loader<SpineResource> {
  override async initialize(engine: Engine, configuration: EngineConfiguration): Promise<void> {
    const { spine } = configuration as WebGLEngineConfiguration;
    if (spine) await startRuntime(engine, spine);
  }

  /** It fills the cache itself: the manager's key for `urls` ends at the second "?", so it confuses two atlases. */
  load(item: LoadItem, manager: ResourceManager): AssetPromise<SpineResource> {
    const internal = manager as InternalManager;
    const urls = item.urls?.map((url) => withBase(manager, url)) ?? [item.url!];
    const key = item.urls ? JSON.stringify(urls) : internal._getRemoteUrl(item.url!);
    const cached = manager.getFromCache<SpineResource | null>(key);
    if (cached) return AssetPromise.resolve(cached);
    const loading = loadResource(manager, urls, item).then((resource) => {
      internal._addAsset(key, resource);
      return resource;
    });
    return AssetPromise.resolve(loading);
  }
}

async function loadResource(manager: ResourceManager, urls: string[], item: LoadItem): Promise<SpineResource> {
  const [url, listedAtlas, ...listedPages] = urls;
  const { atlas, textures }: SpineLoadParams = item.params ?? {};
  const { runtime } = await naming(url, () => runtimeOf(manager.engine));
  const givenAtlas = listedAtlas ?? (atlas && withBase(manager, atlas));
  const atlasUrl = givenAtlas ?? dependency(manager, url, "atlas") ?? runtime.siblingAtlasUrl(url);

  const locate = ({ name }: AtlasPage, index: number) => {
    const named = ownEntry(textures, name);
    const given = listedPages[index] ?? (typeof named === "string" ? withBase(manager, named) : named);
    return given ?? dependency(manager, atlasUrl, name) ?? runtime.pageUrl(atlasUrl, name);
  };
  const acquired: SpineTexture[] = [];
  const pages = async (page: AtlasPage, index: number) =>
    (acquired[index] = await acquirePage(manager, locate(page, index), page, item));
  try {
    const core = await runtime.load({ url, atlasUrl, pages, fetch: (file) => requestBytes(manager, file, item) });
    return new SpineResource(manager.engine, core, url.split(/[?#]/)[0].split("/").pop()!);
  } finally {
    acquired.forEach((texture) => texture.release());
  }
}

function withBase({ baseUrl }: ResourceManager, url: string): string {
  return baseUrl ? Utils.resolveAbsoluteUrl(baseUrl, url) : url;
}
