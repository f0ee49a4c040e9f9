// Every member of Galacean 1.6 that the adapter uses and the engine's type declarations leave out.
// The engine has no public way to write a renderer, so check this file first when moving to another version.

import {
  ShaderData,
  ShaderDataGroup,
  TextureFormat,
  TextureUtils,
  type Engine,
  type EngineObject,
  type ReferResource,
  type RenderState,
  type RenderStateElementKey,
  type ResourceManager,
  type ShaderPass,
  type ShaderProperty,
} from "@galacean/engine";

/** Which shader property drives each variable part of a pass's render state. */
export type StateBindings = Partial<Record<RenderStateElementKey, ShaderProperty>>;

/** What a render state reads its variable parts from. */
export type StateValues = Pick<ShaderData, "getFloat" | "getColor">;

export interface InternalRenderState extends RenderState {
  _applyStates(engine: Engine, flipped: boolean, bindings: StateBindings, values: StateValues, mask?: unknown): void;
}

export interface InternalPass extends ShaderPass {
  /** Without one, the pass is drawn with its material's state. */
  _renderState?: InternalRenderState;
  _renderStateDataMap: StateBindings;
}

/** One renderer's draw calls, which the engine sorts as a whole and draws in order. */
export interface RenderElement {
  set(priority: number, distanceForSort: number): void;
  addSubRenderElement(element: object): void;
}

export interface InternalEngine extends Engine {
  _renderElementPool: { get(): RenderElement };
}

export interface RenderContext {
  camera: { _renderPipeline: { pushRenderElement(context: unknown, element: RenderElement): void } };
}

export interface InternalRenderer {
  _distanceForSort: number;
  _cloneTo(target: unknown, sourceRoot: unknown, targetRoot: unknown): void;
}

/** An entry of the asset table that the editor exports. */
export interface VirtualAsset {
  virtualPath: string;
  type: string;
  dependentAssetMap?: Record<string, string>;
}

export interface InternalManager extends ResourceManager {
  _virtualPathResourceMap: Record<string, VirtualAsset | undefined>;
  _idResourceMap: Record<string, VirtualAsset | undefined>;
  _getRemoteUrl(url: string): string;
  _addAsset(url: string, asset: EngineObject): void;
}

/** Adds to a resource's reference count. While that is above 0, `gc()` and `destroy()` leave the resource alone. */
export function addReferences(resource: ReferResource, count: number): void {
  (resource as ReferResource & { _addReferCount(count: number): void })._addReferCount(count);
}

/** Makes the uniform values of a single draw call. */
export function createElementData(): ShaderData {
  return new (ShaderData as new (group: ShaderDataGroup) => ShaderData)(ShaderDataGroup.RenderElement);
}

/** WebGL 1 cannot make the mipmaps of an sRGB texture. */
export function canMakeMipmaps(engine: Engine, width: number, height: number): boolean {
  const utils = TextureUtils as unknown as { supportGenerateMipmapsWithCorrection(...facts: unknown[]): boolean };
  return utils.supportGenerateMipmapsWithCorrection(engine, width, height, TextureFormat.R8G8B8A8, true, true);
}
