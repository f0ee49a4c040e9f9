import { AssetType, type ResourceManager, Texture2D } from "@galacean/engine";
import { type AtlasPage, SpineTexture, naming } from "@rachis/core";
import { type RequestOptions, loadResolved, requestOptions, virtualAsset } from "./assets.js";
import { IMAGE_TYPE } from "./image-loader.js";
import { addReferences } from "./internals.js";

const TYPES_BY_EXTENSION = new Map<string | undefined, string>([
  ["ktx", AssetType.KTX],
  ["ktx2", AssetType.KTX2],
  ["tex", "EditorTexture2D"],
]);

/** Gets a page's texture, given as such or by its URL. `gc()` spares it until the result's last user has gone. */
export async function acquirePage(
  manager: ResourceManager,
  source: string | Texture2D,
  page: AtlasPage,
  options: RequestOptions,
): Promise<SpineTexture> {
  if (typeof source !== "string") return share(manager, source, page);
  const item = { ...requestOptions(options), url: source, type: typeOf(manager, source), params: page };
  return naming(source, async () => share(manager, await loadResolved<Texture2D>(manager, item), page));
}

function typeOf(manager: ResourceManager, url: string): string {
  const extension = url.split(/[?#]/)[0].split(".").pop()?.toLowerCase();
  const type = virtualAsset(manager, url)?.type ?? TYPES_BY_EXTENSION.get(extension);
  return !type || type === AssetType.Texture2D ? IMAGE_TYPE : type;
}

function share({ engine }: ResourceManager, texture: Texture2D, page: AtlasPage): SpineTexture {
  if (!(texture instanceof Texture2D) || texture.destroyed || texture.engine !== engine) {
    throw new Error(`page "${page.name}" needs a live Texture2D of this engine`);
  }
  if (!texture.isSRGBColorSpace) {
    throw new Error(
      `the texture of page "${page.name}" was loaded without sRGB sampling: ` +
        "turn sRGB on in its file, or set `isSRGBColorSpace` where it is first loaded",
    );
  }
  const shared = new SpineTexture(texture, page);
  addReferences(texture, 1);
  shared.onDestroy.on(() => addReferences(texture, -1));
  return shared;
}
