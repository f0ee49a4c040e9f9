import type { ImageLoader } from "../texture.js";
import { checkBytes } from "../wasm/inputs.js";
import { type Fetcher, fetchBytes } from "./source.js";

/** The longest side of an image that is decoded, in pixels. */
export const MAX_IMAGE_SIDE = 8192;

/** Decodes PNG, JPEG and WebP files into bitmaps, with their pixels as they are in the file. */
export function bitmapLoader(fetcher: Fetcher = fetchBytes): ImageLoader<ImageBitmap> {
  return {
    load: async (source) => decodeImage(typeof source === "string" ? await fetcher(source) : source),
    release: (bitmap) => bitmap.close(),
  };
}

/** Decodes one such file, unless its header gives a side over {@link MAX_IMAGE_SIDE}. */
export async function decodeImage(file: Uint8Array): Promise<ImageBitmap> {
  const { buffer, byteOffset, byteLength } = checkBytes(file);
  const size = sizeInHeader(new DataView(buffer, byteOffset, byteLength));
  if (!size) throw new Error("not a PNG, JPEG or WebP image");
  if (Math.max(...size) > MAX_IMAGE_SIDE) {
    throw new Error(`the image is ${size.join("x")} pixels, but no side may be over ${MAX_IMAGE_SIDE}`);
  }
  const blob = new Blob([file as Uint8Array<ArrayBuffer>]);
  return createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
}

const [PNG, WEBP, JPEG] = [0x89504e47, 0x57454250, 0xffd8];

function sizeInHeader(file: DataView): number[] | undefined {
  if (file.byteLength < 30) return;
  if (file.getUint32(0) === PNG) return [file.getUint32(16), file.getUint32(20)];
  if (file.getUint32(8) === WEBP) return webpSize(file);
  if (file.getUint16(0) === JPEG) return jpegSize(file);
}

/** The first chunk is `VP8X` (extended), `VP8L` (lossless) or `VP8 ` (lossy). */
function webpSize(file: DataView): number[] {
  const kind = String.fromCharCode(file.getUint8(15));
  if (kind === "X") return [23, 26].map((at) => (file.getUint32(at, true) >>> 8) + 1);
  if (kind === "L") return [0, 14].map((shift) => ((file.getUint32(21, true) >> shift) & 0x3fff) + 1);
  return [26, 28].map((at) => file.getUint16(at, true) & 0x3fff);
}

/** Walks the segments to the frame header. Decoders skip stray bytes between segments, so this does too. */
function jpegSize(file: DataView): number[] | undefined {
  for (let at = 2; at + 9 <= file.byteLength;) {
    const marker = file.getUint16(at);
    if (marker >= 0xffc0 && marker <= 0xffc2) return [file.getUint16(at + 7), file.getUint16(at + 5)];
    const hasLength = marker > 0xffc2 && marker < 0xffff && (marker < 0xffd0 || marker > 0xffd9);
    at += hasLength ? 2 + file.getUint16(at + 2) : 1;
  }
}
