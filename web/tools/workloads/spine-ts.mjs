// What the workloads ask of a runtime, done with the official spine-ts. Its objects have no types here.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const QUAD = [0, 1, 2, 2, 3, 0];

/**
 * Loads one version, from its single-file build.
 * @param {string} peers
 * @param {string} version
 * @returns {Promise<import("./rachis.mjs").Player>}
 */
export async function start(peers, version) {
  const spine = await import(pathToFileURL(join(peers, `node_modules/spine-${version}/dist/esm/spine-core.mjs`)).href);
  const drawer = version === "4.2" ? loopDrawer(spine) : coreDrawer(spine);
  const [offset, size, boxes] = [new spine.Vector2(), new spine.Vector2(), new spine.SkeletonBounds()];
  const [scratch, clipper] = [/** @type {number[]} */ ([]), new spine.SkeletonClipping()];

  /** @type {Record<keyof import("./rachis.mjs").Player, (...args: any[]) => any>} */
  const player = {
    load({ skeleton, atlas }) {
      const Reader = typeof skeleton === "string" ? spine.SkeletonJson : spine.SkeletonBinary;
      const pages = new spine.TextureAtlas(atlas);
      // A region without a texture is not drawn.
      for (const region of pages.regions) region.texture = region.page;
      const skeletonData = new Reader(new spine.AtlasAttachmentLoader(pages)).readSkeletonData(skeleton);
      return { skeletonData, stateData: new spine.AnimationStateData(skeletonData), spare: null };
    },
    spawn: ({ skeletonData, stateData }) => ({
      skeleton: new spine.Skeleton(skeletonData),
      state: new spine.AnimationState(stateData),
      listener: null,
    }),
    free() {},
    createSkin: () => new spine.Skin("outfit"),

    frame({ skeleton, state, listener }, seconds) {
      state.update(seconds);
      skeleton.update(seconds);
      listener?.();
      state.apply(skeleton);
      if (listener) {
        listener();
        skeleton.updateWorldTransform(spine.Physics.pose);
        listener();
      }
      skeleton.updateWorldTransform(spine.Physics.update);
      listener?.();
      return drawer.draw(skeleton);
    },
    positions: drawer.positions,

    listen: (instance, listener) => (instance.listener = listener),
    width({ skeleton }) {
      skeleton.getBounds(offset, size, scratch, clipper);
      return size.x;
    },
    hit({ skeleton }, x, y) {
      boxes.update(skeleton, false);
      return boxes.containsPoint(x, y) !== null;
    },

    borrow(resource, animation) {
      const instance = (resource.spare ??= player.spawn(resource));
      instance.skeleton.setToSetupPose();
      instance.skeleton.updateWorldTransform(spine.Physics.reset);
      const scale = 120 / Math.max(player.width(instance), size.y);
      instance.state.setAnimation(0, animation, true);
      instance.state.clearTracks();
      return scale;
    },
  };
  return player;
}

/**
 * 4.3 batches a skeleton itself.
 * @param {any} spine
 */
function coreDrawer(spine) {
  const renderer = new spine.SkeletonRendererCore();
  /** @type {any} */
  let first;
  return {
    draw(/** @type {object} */ skeleton) {
      first = renderer.render(skeleton);
      return first?.numIndices ?? 0;
    },
    positions() {
      const all = [];
      for (let batch = first; batch; batch = batch.next)
        all.push(...batch.positions.subarray(0, 2 * batch.numVertices));
      return all;
    },
  };
}

/**
 * 4.2 leaves that to its renderers, so this writes the same streams as `SpineGeometry` has.
 * @param {any} spine
 */
function loopDrawer({ ClippingAttachment, MeshAttachment, RegionAttachment, SkeletonClipping }) {
  const [positions, uvs, whole] = [0, 1, 2].map(() => new Float32Array(1 << 17));
  const [light, dark, indices] = [0, 1, 2].map(() => new Uint32Array(1 << 18));
  const clipper = new SkeletonClipping();
  let [floats, indexCount] = [0, 0];

  /** @type {(slot: any, art: any) => void} */
  function add(slot, art) {
    const isMesh = art instanceof MeshAttachment;
    const clips = clipper.isClipping();
    let count = isMesh ? art.worldVerticesLength : 8;
    let triangles = isMesh ? art.triangles : QUAD;
    if (isMesh) art.computeWorldVertices(slot, 0, count, clips ? whole : positions, clips ? 0 : floats, 2);
    else art.computeWorldVertices(slot, clips ? whole : positions, clips ? 0 : floats, 2);
    let artUvs = art.uvs;
    if (clips) {
      clipper.clipTrianglesUnpacked(whole, triangles, triangles.length, artUvs);
      count = clipper.clippedVertices.length;
      triangles = clipper.clippedTriangles;
      artUvs = clipper.clippedUVs;
      for (let at = 0; at < count; at++) positions[floats + at] = clipper.clippedVertices[at];
    }
    const first = floats >> 1;
    const tint = bytes(slot.color, art.color);
    const shade = slot.darkColor ? bytes(slot.darkColor, art.color) : 0;
    for (let at = 0; at < count; at++) uvs[floats++] = artUvs[at];
    for (let vertex = first; vertex < floats >> 1; vertex++) {
      light[vertex] = tint;
      dark[vertex] = shade;
    }
    for (let at = 0; at < triangles.length; at++) indices[indexCount++] = first + triangles[at];
  }

  return {
    draw(/** @type {any} */ skeleton) {
      floats = indexCount = 0;
      for (const slot of skeleton.drawOrder) {
        const art = slot.bone.active ? slot.attachment : null;
        if (art instanceof ClippingAttachment) {
          clipper.clipStart(slot, art);
          continue;
        }
        if ((art instanceof RegionAttachment || art instanceof MeshAttachment) && slot.color.a > 0) add(slot, art);
        clipper.clipEndWithSlot(slot);
      }
      clipper.clipEnd();
      return indexCount;
    },
    positions: () => positions.subarray(0, floats),
  };
}

/** The product of two colours, as four bytes. @type {(one: any, other: any) => number} */
const bytes = (one, other) =>
  (one.r * other.r * 255) |
  ((one.g * other.g * 255) << 8) |
  ((one.b * other.b * 255) << 16) |
  ((one.a * other.a * 255) << 24);
