/** Turns the files that a user picks into a look. Nothing leaves the page. */

import { SpineGeometry, type SpineResource, type SpineRuntime, SpineTexture, decodeImage } from "@rachis/core";
import { type Finding, Upload } from "@rachis/core/upload";
import { type Look, imageLook, skeletonLook } from "./figure.js";

/** What phones can all hold as a texture. */
const MAX_SIDE = 4096;
/** A tile is never drawn larger than this, so a photo is shrunk to it. */
const SPRITE_SIDE = 512;
/** Fainter pixels do not count when an image is trimmed. */
const TRIM_ALPHA = 8;

/** A look, and what to tell the user about it. */
export interface OwnArt {
  look: Look;
  message: string;
}

/** One image, or a skeleton with its atlas and pages. It rejects with a message for the user. */
export function loadOwnArt(runtime: SpineRuntime, files: readonly File[]): Promise<OwnArt> {
  const isImage = files.length === 1 && files[0].type.startsWith("image/");
  return isImage ? loadImage(runtime, files[0]) : loadExport(runtime, files);
}

async function loadExport(runtime: SpineRuntime, files: readonly File[]): Promise<OwnArt> {
  const upload = await Upload.open(files);
  const repairs = upload.straighten();
  const { skeletons, findings } = upload.check({ versions: runtime.versions, maxPageSide: MAX_SIDE });
  const skeleton = skeletons.find(({ usable }) => usable);
  if (!skeleton) throw new Error(explain(findings.find(({ severity }) => severity === "error")));

  const resource = await runtime.load(upload.source(skeleton.file));
  const look = skeletonLook(resource, fullestSkin(resource));
  if (!isTappable(look)) {
    look.destroy();
    throw new Error(`${skeleton.file} shows nothing at rest`);
  }
  const straightened = repairs.filter(({ repair }) => repair === "straightened").map(({ file }) => file);
  const note = straightened.length
    ? ` ${straightened.join(", ")} had premultiplied alpha, so it was straightened.`
    : "";
  return { look, message: `Now playing ${skeleton.file} (Spine ${skeleton.version}).${note}` };
}

/** The skin that draws the most slots. In a dress-up export, most skins are only a hat or a nose. */
function fullestSkin(resource: SpineResource): string | undefined {
  const [probe, geometry] = [resource.instantiate(), new SpineGeometry()];
  const { skins } = resource.skeletonData;
  const counts = skins.map((skin) => {
    probe.skeleton.setSkin(skin);
    probe.skeleton.setSlotsToSetupPose();
    geometry.draw(probe);
    return geometry.parts.length;
  });
  geometry.destroy();
  probe.destroy();
  return skins[counts.indexOf(Math.max(...counts))]?.name;
}

/** Art that shows only in other animations has no touch area, and a round with it could not be won. */
function isTappable(look: Look): boolean {
  const figure = look.spawn();
  const tappable = figure.touches(0, 0);
  figure.recycle();
  return tappable;
}

function explain(finding?: Finding): string {
  if (!finding) return "pick one image, or a skeleton together with its atlas and pages";
  return `${finding.file}: ${finding.message}. ${finding.remedy}`;
}

async function loadImage(runtime: SpineRuntime, file: File): Promise<OwnArt> {
  const bitmap = await decodeImage(new Uint8Array(await file.arrayBuffer())).catch((cause: Error) => {
    throw new Error(`${file.name}: ${cause.message}`, { cause });
  });
  const canvas = shrunk(bitmap);
  bitmap.close();
  const region = runtime.opaqueBounds(
    canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height),
    TRIM_ALPHA,
  );
  if (!region) throw new Error(`${file.name} is fully transparent`);
  const look = imageLook(runtime, new SpineTexture(await withBleed(canvas)), region);
  return { look, message: `Now playing ${file.name}, trimmed to ${region.width} by ${region.height} pixels.` };
}

function shrunk(bitmap: ImageBitmap): HTMLCanvasElement {
  const scale = Math.min(SPRITE_SIDE / Math.max(bitmap.width, bitmap.height), 1);
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  Object.assign(canvas.getContext("2d")!, { imageSmoothingQuality: "high" }).drawImage(bitmap, 0, 0, width, height);
  return canvas;
}

/** A canvas's clear pixels are black, which filtering would show as a fringe. As an atlas's page, it can get bleed. */
async function withBleed(canvas: HTMLCanvasElement): Promise<ImageBitmap> {
  const png = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  const atlas = `page.png\nsize: ${canvas.width},${canvas.height}\n`;
  const upload = await Upload.open([new File([png!], "page.png"), new File([atlas], "page.atlas")]);
  upload.straighten();
  return decodeImage(upload.files[0].bytes);
}
