// Vets and repairs a user's own export, in the browser or in Node. It has a WebAssembly module of its own.

import packed from "rachis-wasm/upload.plain.js";
import { Module } from "./wasm/module.js";
import type { Reply } from "./wasm/reply.js";

/** A file in memory. */
export interface NamedBytes {
  /** Its name, with any folders. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** What the caller will accept. By default that is whatever can be loaded and drawn. */
export interface Limits {
  /** Such as `["3.8", "4.2"]`: a runtime's `versions`. */
  versions?: readonly string[];
  /** Of a skeleton, its atlas and its pages together. */
  maxBytes?: number;
  /** In pixels. A larger page is not decoded. */
  maxPageSide?: number;
  /** In one frame. */
  maxVertices?: number;
  maxBatches?: number;
}

/** One problem. Its strings hold names from the files: show them as text, never as markup. */
export interface Finding {
  /** Such as `"premultiplied"` or `"missing-page"`, as `rachis check` gives them. */
  code: string;
  severity: "warning" | "error";
  file: string;
  message: string;
  remedy: string;
}

export interface CheckedSkeleton {
  file: string;
  /** The editor's version tag. */
  version: string;
  /** The name of its atlas, if it has one that can be read. */
  atlas: string | null;
  /** Whether any page of that atlas is premultiplied. */
  premultiplied: boolean;
  /** Whether it, its atlas and its pages are free of errors. */
  usable: boolean;
  /** The most that a frame cost, if it could be played. */
  cost: { batches: number; vertices: number; triangles: number; clip_vertices: number } | null;
}

export interface Report {
  skeletons: CheckedSkeleton[];
  findings: Finding[];
}

/** What straightening did to a page: gave it bleed, or straight alpha and bleed. */
export interface Repair {
  file: string;
  repair: "bled" | "straightened";
}

/** A skeleton with its atlas and pages, as `SpineRuntime.load` takes them. */
export interface UploadedSource {
  url: string;
  skeleton: Uint8Array;
  atlas: Uint8Array;
  pages: Record<string, Uint8Array>;
}

/** A set of files that a user has supplied. The work is synchronous, and its memory goes with this object. */
export class Upload {
  #files: NamedBytes[];
  readonly #module: Module;

  private constructor(module: Module, files: NamedBytes[]) {
    this.#module = module;
    this.#files = files;
    for (const { name, bytes } of files) module.call("upload_add", name, bytes);
  }

  /** Reads the files of a file picker or a drop, or files that are in memory already. */
  static async open(files: Iterable<File | NamedBytes> | FileList): Promise<Upload> {
    const read = async (file: File | NamedBytes) =>
      "arrayBuffer" in file
        ? { name: file.webkitRelativePath || file.name, bytes: new Uint8Array(await file.arrayBuffer()) }
        : file;
    return new Upload(await Module.start({ code: () => packed }), await Promise.all(Array.from(files, read)));
  }

  /** The files, with any repairs. */
  get files(): readonly NamedBytes[] {
    return this.#files;
  }

  /** Decodes each page, wears each skin and plays each animation. It changes nothing. */
  check(limits: Limits = {}): Report {
    return JSON.parse(this.#module.call("upload_check", JSON.stringify(limits)).text());
  }

  /** Gives every page straight alpha and bleed, takes the `pma` lines out of the atlases, and says what it changed. */
  straighten(): Repair[] {
    const reply = this.#module.call("upload_straighten");
    const changes = reply.rest(() => ({ name: reply.text(), repair: reply.text() }));
    this.#files = this.#files.map(({ name, bytes }, position) => {
      const changed = changes.some((change) => change.name === name);
      return { name, bytes: changed ? this.#module.call("upload_file", position).bytes().slice() : bytes };
    });
    return changes.flatMap(({ name, repair }) => (repair ? [{ file: name, repair } as Repair] : []));
  }

  /** The skeleton in a file, or by default the first one, ready to load. It throws if its atlas or a page is missing. */
  source(file?: string): UploadedSource {
    const reply = this.#module.call("upload_pair", file ?? null);
    const [url, atlas] = [reply.text(), this.#bytesOf(reply)];
    const pages = Object.fromEntries(reply.rest(() => [reply.text(), this.#bytesOf(reply)]));
    return { url, skeleton: this.#named(url), atlas, pages };
  }

  #bytesOf(reply: Reply): Uint8Array {
    return this.#named(reply.text());
  }

  #named(name: string): Uint8Array {
    return this.#files.find((file) => file.name === name)!.bytes;
  }
}
