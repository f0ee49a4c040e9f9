// The engine's asset system, as the loaders see it.

import { type LoadItem, type ResourceManager, request } from "@galacean/engine";
import type { InternalManager, VirtualAsset } from "./internals.js";

/** How the files of one load are requested. */
export type RequestOptions = Pick<LoadItem, "retryCount" | "retryInterval" | "timeout">;

/** The request options of a load, without what it says about its own file. */
export function requestOptions({ retryCount, retryInterval, timeout }: RequestOptions): RequestOptions {
  return { retryCount, retryInterval, timeout };
}

/** Requests a URL, or the file that the asset table has for a path. */
export async function requestBytes(
  manager: ResourceManager,
  url: string,
  options: RequestOptions,
): Promise<Uint8Array> {
  const remoteUrl = (manager as InternalManager)._getRemoteUrl(url);
  return new Uint8Array(await request<ArrayBuffer>(remoteUrl, { ...requestOptions(options), type: "arraybuffer" }));
}

/** What the asset table has under a path. */
export function virtualAsset(manager: ResourceManager, url: string): VirtualAsset | undefined {
  return (manager as InternalManager)._virtualPathResourceMap[url];
}

/** The path of an asset's dependency, which the table gives as an id or as a path. */
export function dependency(manager: ResourceManager, url: string, key: string): string | undefined {
  const found = ownEntry(virtualAsset(manager, url)?.dependentAssetMap, key);
  return found && ((manager as InternalManager)._idResourceMap[found]?.virtualPath ?? found);
}

/** Keys come from files, so they must not reach what every object inherits. */
export function ownEntry<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return Object.entries(record ?? {}).find(([name]) => name === key)?.[1];
}

/** Loads a URL that has the base URL in it already. The manager would add a relative base a second time. */
export function loadResolved<Asset>(manager: ResourceManager, item: LoadItem): PromiseLike<Asset> {
  const { baseUrl } = manager;
  try {
    manager.baseUrl = null;
    return manager.load<Asset>(item);
  } finally {
    manager.baseUrl = baseUrl;
  }
}
