import { type AtlasPage, type ImageLoader, SpineTexture } from "../texture.js";
import { type PageSource, naming } from "./source.js";

/** Makes a runtime's textures, and shares those of one URL while any resource uses them. */
export class TextureCache {
  readonly #images: ImageLoader;
  readonly #byUrl = new Map<string, Promise<SpineTexture>>();

  constructor(images: ImageLoader) {
    this.#images = images;
  }

  /** The caller becomes a user of the texture. */
  async acquire(source: PageSource, page: AtlasPage): Promise<SpineTexture> {
    if (source instanceof SpineTexture) return source.retain();
    if (typeof source !== "string") return this.#load(source, page);
    const known = this.#byUrl.get(source);
    if (known) {
      const texture = await known;
      return texture.destroyed ? this.acquire(source, page) : texture.retain();
    }
    const forget = () => this.#byUrl.delete(source);
    const loading = this.#load(source, page);
    this.#byUrl.set(source, loading);
    loading.then((texture) => texture.onDestroy.on(forget), forget);
    return loading;
  }

  async #load(source: string | Uint8Array, page: AtlasPage): Promise<SpineTexture> {
    const name = typeof source === "string" ? source : `page "${page.name}"`;
    const image = await naming(name, () => this.#images.load(source, page));
    const texture = new SpineTexture(image, page);
    texture.onDestroy.on(() => this.#images.release(image));
    return texture;
  }
}
