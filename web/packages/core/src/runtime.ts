import {
  GeometryRuntime,
  type GeometryRuntimeOptions,
  type Modules,
  allOrFirstError,
  startModules,
} from "./geometry-runtime.js";
import { bitmapLoader } from "./loading/bitmaps.js";
import { readPages } from "./loading/pages.js";
import { type PageSource, type SpineSource, naming } from "./loading/source.js";
import { TextureCache } from "./loading/texture-cache.js";
import { SpineResource } from "./resource.js";
import type { AtlasPage, ImageLoader } from "./texture.js";

export interface SpineRuntimeOptions extends GeometryRuntimeOptions {
  /** Makes the pages' images, in place of `ImageBitmap`s. */
  images?: ImageLoader;
}

/** Loads skeletons with their images, for a renderer to draw. */
export class SpineRuntime extends GeometryRuntime {
  readonly #textures: TextureCache;

  /** @internal */
  protected constructor(modules: Modules, options: SpineRuntimeOptions) {
    super(modules, options);
    this.#textures = new TextureCache(options.images ?? bitmapLoader(options.fetch));
  }

  /** Compiles the backends. */
  static override async create(options: SpineRuntimeOptions): Promise<SpineRuntime> {
    return new SpineRuntime(await startModules(options), options);
  }

  /**
   * Loads a JSON or binary skeleton, its atlas and its pages.
   * A failure names the file and the cause, and leaves nothing behind.
   */
  async load(source: string | SpineSource): Promise<SpineResource> {
    const files = await this.fetchSource(source);
    const { skeletonName, atlasName, atlasUrl } = files;
    const module = await naming(skeletonName, () => this.moduleFor(files.skeleton));
    const supplied = typeof source === "string" ? {} : source.pages;
    const pages = await naming(atlasName, () => readPages(module, files.atlas, true));
    const loading = pages.map(async ([page], index) => {
      const image = await naming(atlasName, () => this.#locate(page, index, supplied, atlasUrl));
      return this.#textures.acquire(image, page);
    });
    const textures = await allOrFirstError(loading, (texture) => texture.release());
    return naming(skeletonName, () => new SpineResource(this, module, files, textures, true));
  }

  async #locate(page: AtlasPage, index: number, pages: SpineSource["pages"], atlasUrl?: string): Promise<PageSource> {
    const named = () => Object.entries(pages ?? {}).find(([name]) => name === page.name)?.[1];
    const supplied = typeof pages === "function" ? await pages(page, index) : named();
    if (supplied) return supplied;
    if (!atlasUrl) throw new Error(`the image of page "${page.name}" is not among the pages given`);
    return this.pageUrl(atlasUrl, page.name);
  }
}
