import type { SpineBackend } from "./backend.js";
import { type Bounds, boundsNumbers, readBounds } from "./fit/bounds.js";
import { type Frame, type Outline, type Placement, type SpriteOutline, fit, outlineSprite } from "./fit/placement.js";
import { readPages } from "./loading/pages.js";
import { type Fetcher, type SpineFiles, type SpineSource, fetchBytes, naming } from "./loading/source.js";
import { type Material, StandardMaterial } from "./material.js";
import { SpineAnimationRenderer } from "./renderer.js";
import { SpineResource } from "./resource.js";
import { SpineTexture } from "./texture.js";
import { Module } from "./wasm/module.js";

export interface GeometryRuntimeOptions {
  /** The backends to load with. A skeleton goes to the first that plays its version. */
  spine: SpineBackend | readonly SpineBackend[];
  /** The material that instances start with. */
  material?: Material;
  /** Gets files, in place of `fetch`. */
  fetch?: Fetcher;
}

/** The module of each version. */
export type Modules = ReadonlyMap<string, Module>;

/** A source whose skeleton and atlas are in memory, with what errors call them. */
export interface FetchedSource extends SpineFiles {
  skeletonName: string;
  atlasName: string;
  atlasUrl?: string;
}

/** Loads, plays and measures skeletons, with no canvas and no images. Runtimes share nothing with each other. */
export class GeometryRuntime {
  /** The material that instances start with. */
  readonly defaultMaterial: Material;
  readonly #modules: Modules;
  readonly #fetch: Fetcher;
  /** For the functions that are the same in every version. @internal */
  protected readonly anyModule: Module;

  /** @internal */
  protected constructor(modules: Modules, options: GeometryRuntimeOptions) {
    [this.anyModule] = modules.values();
    this.#modules = modules;
    this.#fetch = options.fetch ?? fetchBytes;
    this.defaultMaterial = options.material ?? new StandardMaterial();
  }

  /** Compiles the backends. */
  static async create(options: GeometryRuntimeOptions): Promise<GeometryRuntime> {
    return new GeometryRuntime(await startModules(options), options);
  }

  /** The Spine versions that it can load. */
  get versions(): string[] {
    return [...this.#modules.keys()];
  }

  /** An instance with no resource yet. */
  createRenderer(): SpineAnimationRenderer {
    return new SpineAnimationRenderer(this.defaultMaterial);
  }

  /** Loads for bounds, traces and benchmarks. It accepts premultiplied pages, and no renderer draws the result. */
  async loadGeometryOnly(source: string | SpineSource): Promise<SpineResource> {
    const files = await this.fetchSource(source);
    await naming(files.atlasName, () => readPages(this.anyModule, files.atlas, false));
    return naming(files.skeletonName, () => this.parseGeometryOnly(files));
  }

  /** The same, at once, from memory. */
  parseGeometryOnly(files: SpineFiles): SpineResource {
    const module = this.moduleFor(files.skeleton);
    const textures = readPages(module, files.atlas, false).map(([page, why]) => new SpineTexture(why, page));
    return new SpineResource(this, module, files, textures, false);
  }

  /** The URL of the atlas beside a skeleton, without the skeleton's query or fragment. */
  siblingAtlasUrl(skeletonUrl: string): string {
    return this.anyModule.call("atlas_url", skeletonUrl).text();
  }

  /** The URL of a page. It throws for a name that is absolute, has a scheme or leaves the atlas's folder tree. */
  pageUrl(atlasUrl: string, pageName: string): string {
    return this.anyModule.call("page_url", atlasUrl, pageName).text();
  }

  /** Places art of some bounds in a frame, with room for an outline. Art without bounds keeps its authored size. */
  fit(art: Bounds | null, frame: Frame | number, outline?: Outline | null): Placement {
    return fit(this.anyModule, art, frame, outline);
  }

  /** Sizes the outline of a sprite that is drawn at `sprite` from `uvs`. A `rotated` frame lies on its side. */
  outlineSprite(sprite: Bounds, uvs: Bounds, rotated = false, outline: Outline = {}): SpriteOutline {
    return outlineSprite(this.anyModule, boundsNumbers(sprite), boundsNumbers(uvs), rotated, outline);
  }

  /**
   * The rectangle around the pixels whose alpha is above a threshold, from the top left corner; null if there are none.
   * Fit this, not the whole image, or a sprite's padding is fitted too.
   */
  opaqueBounds(image: { width: number; height: number; data: ArrayBufferView }, threshold = 0): Bounds | null {
    const rgba = image.data as Uint8Array;
    return readBounds(this.anyModule.call("opaque_bounds", rgba, image.width, image.height, threshold));
  }

  /** @internal */
  protected moduleFor(skeleton: string | Uint8Array): Module {
    const header = this.anyModule.call("sniff", skeleton);
    const [module, tag] = [this.#modules.get(header.text()), header.text()];
    if (module) return module;
    throw new Error(
      `the skeleton was exported by Spine ${tag}, but the registered versions are ${this.versions.join(", ")}: ` +
        "export it again with one of those, or register a backend for its version",
    );
  }

  /** @internal */
  protected async fetchSource(given: string | SpineSource): Promise<FetchedSource> {
    const source = typeof given === "string" ? { url: given } : given;
    const { url, scale, fetch = this.#fetch } = source;
    const atlasUrl = source.atlasUrl ?? (url && this.siblingAtlasUrl(url));
    const [skeletonName, atlasName] = [url ?? "the skeleton", atlasUrl ?? "the atlas"];
    const get = (name: string, place?: string) =>
      naming(name, () => (place ? fetch(place) : Promise.reject("give its URL or its contents")));
    const [skeleton, atlas] = await allOrFirstError<string | Uint8Array>([
      source.skeleton ?? get(skeletonName, url),
      source.atlas ?? get(atlasName, atlasUrl),
    ]);
    return { skeleton, atlas, scale, skeletonName, atlasName, atlasUrl };
  }
}

/** Waits for all. If any fail, it undoes the others and throws the error of the first in the list. */
export async function allOrFirstError<T>(work: (T | Promise<T>)[], undo?: (result: T) => void): Promise<T[]> {
  const outcomes = await Promise.allSettled(work);
  const results = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (!failure) return results;
  if (undo) results.forEach(undo);
  throw failure.reason;
}

/** @internal */
export async function startModules({ spine }: GeometryRuntimeOptions): Promise<Modules> {
  const backends = [spine ?? []].flat();
  if (backends.length === 0) throw new Error("no Spine backend was given: pass one as `spine`");
  const started = await Promise.all(backends.map((backend) => Module.start(backend)));
  const modules = new Map<string, Module>();
  backends.forEach(({ versions }, index) => {
    for (const version of versions) if (!modules.has(version)) modules.set(version, started[index]);
  });
  return modules;
}
