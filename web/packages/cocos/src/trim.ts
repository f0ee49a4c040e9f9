import type { GeometryRuntime } from "@rachis/core/measure";
import { Rect, Size, SpriteFrame, type Texture2D } from "cc";

/**
 * A new frame on the same texture, around the opaque pixels of this one; null if it has none.
 * Where the pixels are not in memory, as with a compressed texture, the new frame has the same rectangle.
 */
export function trimFrame(runtime: GeometryRuntime, frame: SpriteFrame): SpriteFrame | null {
  // The dynamic atlas moves a frame to a texture that cannot be read, and notes where it came from.
  const { _texture: texture = frame.texture, _x: x = frame.rect.x, _y: y = frame.rect.y } = frame.original ?? {};
  // A frame's rectangle has its upright size, also when it lies on its side in the texture.
  const turned = ({ width, height }: { width: number; height: number }) =>
    frame.rotated ? { width: height, height: width } : { width, height };

  const size = turned(frame.rect);
  const data = readPixels(texture as Texture2D, new Rect(x, y, size.width, size.height));
  const opaque = data ? runtime.opaqueBounds({ ...size, data }) : { x: 0, y: 0, ...size };
  if (!opaque) return null;

  const { width, height } = turned(opaque);
  const rect = new Rect(x + opaque.x, y + opaque.y, width, height);
  const trimmed = new SpriteFrame();
  trimmed.reset({ texture, rect, originalSize: new Size(width, height), isRotate: frame.rotated });
  trimmed.flipUVX = frame.flipUVX;
  trimmed.flipUVY = frame.flipUVY;
  // Packing would change the UVs that an outline is sized by.
  trimmed.packable = false;
  return trimmed;
}

/** RGBA rows of part of a texture, from the top. */
function readPixels({ image }: Texture2D, area: Rect): ArrayBufferView | null {
  if (!image?.data || image.isCompressed) return null;
  if (!ArrayBuffer.isView(image.data)) return drawPixels(image.data, area);
  const { buffer, byteOffset, byteLength } = image.data;
  if (byteLength !== image.width * image.height * 4) return null;
  const pixels = new Uint8Array(area.width * area.height * 4);
  for (let row = 0; row < area.height; row++) {
    const start = byteOffset + ((area.y + row) * image.width + area.x) * 4;
    pixels.set(new Uint8Array(buffer, start, area.width * 4), row * area.width * 4);
  }
  return pixels;
}

function drawPixels(image: HTMLCanvasElement | HTMLImageElement | ImageBitmap, area: Rect): ArrayBufferView | null {
  // The engine closes bitmaps that it has uploaded, if it is set to save memory.
  if (image.width === 0) return null;
  const { x, y, width, height } = area;
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d")!;
  context.drawImage(image, -x, -y);
  return context.getImageData(0, 0, width, height).data;
}
