import type { Binding } from "../binding.js";
import type { PhysicsConstraint } from "./constraint.js";

/** The controls of an instance's physics. Vectors and angles are in skeleton space. */
export interface SpinePhysics {
  readonly physicsConstraints: readonly PhysicsConstraint[];
  /** Makes the bones react as if the skeleton had moved, as when the game moves what it is drawn with. */
  physicsTranslate(x: number, y: number): void;
  /** Makes the bones react as if the skeleton had turned around a point. */
  physicsRotate(x: number, y: number, degrees: number): void;
  /** Moves the skeleton to a position without the bones noticing. */
  teleport(x: number, y: number): void;
  /** Sets where a constraint's wind pushes, and how hard. By default that is 1 along x. */
  setWindDirection(x: number, y: number): void;
  /** Sets where a constraint's gravity pulls, and how hard. By default that is 1 toward the art's feet. */
  setGravityDirection(x: number, y: number): void;
}

/** Whether an instance's version has physics. It is supported even if the skeleton has no physics constraints. */
export type PhysicsCapability =
  | { readonly supported: true; readonly value: SpinePhysics; readonly reason?: undefined }
  | { readonly supported: false; readonly reason: string };

/** @internal */
export function physicsOf(binding: Binding): PhysicsCapability {
  const reply = binding.call("physics_support");
  if (reply.more) return { supported: false, reason: reply.text() };
  const move =
    (movement: number) =>
    (x: number, y: number, degrees = 0) =>
      void binding.call("physics_move", movement, x, y, degrees);
  const value = {
    physicsConstraints: binding.skeleton.physicsConstraints,
    physicsTranslate: move(0),
    physicsRotate: move(1),
    teleport: move(2),
    setWindDirection: move(3),
    setGravityDirection: move(4),
  };
  return { supported: true, value };
}
