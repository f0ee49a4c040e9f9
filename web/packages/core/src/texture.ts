import { Signal } from "./signal.js";

export type Sampling = "nearest" | "linear";

/** One image file of an atlas. */
export interface AtlasPage {
  /** The file's name, relative to the atlas. */
  readonly name: string;
  /** The size that UVs are measured against, or 0 if the atlas gives none. The image may have been resized since. */
  readonly width: number;
  readonly height: number;
  readonly minFilter: Sampling;
  /** How mipmap levels are combined; null without mipmaps. */
  readonly mipmapFilter: Sampling | null;
  readonly magFilter: Sampling;
  readonly repeatU: boolean;
  readonly repeatV: boolean;
}

/** A page's pixels, in straight-alpha sRGB: an `ImageBitmap`, unless the runtime has another {@link ImageLoader}. */
export interface PageImage {
  readonly width: number;
  readonly height: number;
}

/** Makes the images that a renderer draws. */
export interface ImageLoader<Image extends PageImage = PageImage> {
  /** Loads a URL, or decodes the bytes of a file. */
  load(source: string | Uint8Array, page: AtlasPage): Promise<Image>;
  /** Called when the last resource that uses an image has gone. */
  release(image: Image): void;
}

/** A page and its image, shared by counting users. Whoever makes one is its first user. */
export class SpineTexture {
  readonly page: AtlasPage;
  /** Fires when the last user has gone: a renderer frees its copy here. */
  readonly onDestroy = new Signal<SpineTexture>();
  /** The image, or why there is none. */
  readonly #image: PageImage | string;
  #users = 1;

  constructor(image: PageImage | string, page: Partial<AtlasPage> = {}) {
    const { width = 0, height = 0 } = image as Partial<PageImage>;
    this.#image = image;
    this.page = {
      name: "",
      minFilter: "linear",
      mipmapFilter: null,
      magFilter: "linear",
      repeatU: false,
      repeatV: false,
      ...page,
      width: page.width || width,
      height: page.height || height,
    };
  }

  /** What to draw. It throws for a geometry-only load, with the reason, and once the texture is destroyed. */
  get image(): PageImage {
    if (typeof this.#image === "string") throw new Error(this.#image);
    this.#checkAlive();
    return this.#image;
  }

  get destroyed(): boolean {
    return this.#users === 0;
  }

  /** Counts one more user. */
  retain(): this {
    this.#checkAlive();
    this.#users++;
    return this;
  }

  /** Counts one user less. */
  release(): void {
    if (!this.destroyed && --this.#users === 0) this.onDestroy.invoke(this);
  }

  #checkAlive(): void {
    if (this.destroyed) throw new Error(`the texture of page "${this.page.name}" has been destroyed`);
  }
}
