// The skeletons that are timed.

import { readFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{ version: string, skeleton: string | Uint8Array, atlas: string }} Rig */

/** The version, folder, skeleton and atlas of each. */
export const EXAMPLES = {
  coin: ["4.2", "coin", "coin-pro.skel", "coin.atlas"],
  goblins: ["4.2", "goblins", "goblins-pro.skel", "goblins.atlas"],
  spineboy: ["4.2", "spineboy", "spineboy-pro.skel", "spineboy.atlas"],
  "mix-and-match": ["4.2", "mix-and-match", "mix-and-match-pro.skel", "mix-and-match.atlas"],
  diamond: ["4.3", "diamond", "diamond-pro.json", "diamond-pma.atlas"],
};

/**
 * @param {string} folder
 * @param {keyof EXAMPLES} name
 * @param {boolean} [json] Whether to read the JSON twin of a binary export.
 * @returns {Rig}
 */
export function readRig(folder, name, json = false) {
  const [version, example, skeleton, atlas] = EXAMPLES[name];
  const read = (/** @type {string} */ file) => readFileSync(join(folder, version, example, file));
  const file = json ? skeleton.replace(".skel", ".json") : skeleton;
  const contents = file.endsWith(".json") ? read(file).toString() : new Uint8Array(read(file));
  return { version, skeleton: contents, atlas: read(atlas).toString() };
}

/**
 * Puts a JSON rig behind a star-shaped clip, and adds the animation `pulse`, which deforms that.
 * @param {Rig} rig
 * @param {number} corners
 * @returns {Rig}
 */
export function behindStar(rig, corners) {
  const json = JSON.parse(String(rig.skeleton));
  const star = Array.from({ length: corners }, (_, corner) => {
    const [angle, radius] = [(2 * Math.PI * corner) / corners, corner % 2 ? 120 : 320];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  }).flat();
  const vertices = star.map((coordinate, index) => coordinate + (index % 2) * 330);
  const deform = [{}, { time: 0.5, vertices: star.map((coordinate) => coordinate / 3) }, { time: 1 }];
  json.slots.unshift({ name: "star", bone: "root", attachment: "star" });
  json.skins[0].attachments.star = { star: { type: "clipping", vertexCount: corners, vertices } };
  json.animations.pulse = { attachments: { default: { star: { star: { deform } } } } };
  return { ...rig, skeleton: JSON.stringify(json) };
}
