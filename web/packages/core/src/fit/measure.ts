import type { Binding } from "../binding.js";
import type { SpineSlot } from "../pose/slot.js";
import { type SpineSkin, resolveSkin } from "../skin.js";
import { type Bounds, readBounds } from "./bounds.js";

const SOURCES = ["setup", "animation", "drawn", "header"] as const;
const HIT_TESTS = ["box", "boundingboxes", "triangles"] as const;

/** What a point must lie in: the box around what a slot draws, a bounding-box attachment, or a drawn triangle. */
export type HitTest = (typeof HIT_TESTS)[number];

export interface MeasureOptions {
  /** The skin to measure in. By default that is the one being worn, or with none, the first that shows something. */
  skin?: SpineSkin | string;
  /** An animation to fall back to, if the setup pose shows nothing. */
  animation?: string;
  /** Whether to fall back, last of all, to the box in the export's header. */
  header?: boolean;
}

/** Bounds in skeleton space, and what gave them. */
export interface Measured {
  readonly bounds: Bounds;
  readonly source: (typeof SOURCES)[number];
  /** The skin that they were measured in; null for the default skin alone. */
  readonly skin: SpineSkin | null;
}

/** @internal */
export function measure(
  binding: Binding,
  subject: Measured["source"],
  { skin, animation, header = false }: MeasureOptions = {},
  fallsBack = false,
): Measured | null {
  const { data, skin: worn } = binding.skeleton;
  const given = skin === undefined ? null : resolveSkin(data, skin);
  const parts = given && given.parts;
  const reply = binding.call("measure", SOURCES.indexOf(subject), animation ?? null, parts, fallsBack, header);
  if (!reply.more) return null;
  const bounds = readBounds(reply)!;
  const source = SOURCES[reply.index()];
  const found = reply.more ? data.findSkin(reply.text()) : null;
  return { bounds, source, skin: source === "drawn" ? worn : (given ?? worn ?? found) };
}

/** @internal */
export function hit(binding: Binding, x: number, y: number, test: HitTest): SpineSlot | null {
  const reply = binding.call("hit", HIT_TESTS.indexOf(test), x, y);
  return reply.more ? binding.skeleton.slots[reply.index()] : null;
}
