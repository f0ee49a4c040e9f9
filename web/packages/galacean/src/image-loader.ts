// PNG, JPEG and WebP pages. The engine's own loader decodes an image of any size, and an uploaded one may be a bomb.
// The textures made here go into the same cache, under the same URLs.

import {
  AssetPromise,
  ContentRestorer,
  type LoadItem,
  Loader,
  type ResourceManager,
  Texture2D,
  TextureFilterMode,
  TextureFormat,
  TextureWrapMode,
} from "@galacean/engine";
import { type AtlasPage, decodeImage } from "@rachis/core";
import { requestBytes } from "./assets.js";
import { canMakeMipmaps } from "./internals.js";

export const IMAGE_TYPE = "SpinePage";

/** Loads an item whose `params` are its atlas page. */
export class ImageLoader extends Loader<Texture2D> {
  load(item: LoadItem, manager: ResourceManager): AssetPromise<Texture2D> {
    const loading = fetchImage(manager, item).then((image) => {
      const texture = createTexture(manager, image, item.params as AtlasPage);
      manager.addContentRestorer(new ImageRestorer(texture, item));
      return fill(texture, image);
    });
    return AssetPromise.resolve(loading);
  }
}

class ImageRestorer extends ContentRestorer<Texture2D> {
  readonly #item: LoadItem;

  constructor(texture: Texture2D, item: LoadItem) {
    super(texture);
    this.#item = item;
  }

  restoreContent(): AssetPromise<Texture2D> {
    const fetching = fetchImage(this.resource.engine.resourceManager, this.#item);
    return AssetPromise.resolve(fetching.then((image) => fill(this.resource, image)));
  }
}

async function fetchImage(manager: ResourceManager, item: LoadItem): Promise<ImageBitmap> {
  return decodeImage(await requestBytes(manager, item.url!, item));
}

function createTexture({ engine }: ResourceManager, { width, height }: ImageBitmap, page: AtlasPage): Texture2D {
  const mipmap = page.mipmapFilter !== null && canMakeMipmaps(engine, width, height);
  const texture = new Texture2D(engine, width, height, TextureFormat.R8G8B8A8, mipmap, true);
  const smooth = page.mipmapFilter === "linear" ? TextureFilterMode.Trilinear : TextureFilterMode.Bilinear;
  const wrap = (repeat: boolean) => (repeat ? TextureWrapMode.Repeat : TextureWrapMode.Clamp);
  texture.name = page.name;
  texture.filterMode = page.magFilter === "nearest" ? TextureFilterMode.Point : smooth;
  texture.wrapModeU = wrap(page.repeatU);
  texture.wrapModeV = wrap(page.repeatV);
  return texture;
}

/** A texture may be collected while its image is fetched again. */
function fill(texture: Texture2D, image: ImageBitmap): Texture2D {
  if (!texture.destroyed) {
    texture.setImageSource(image);
    if (texture.mipmapCount > 1) texture.generateMipmaps();
  }
  image.close();
  return texture;
}
