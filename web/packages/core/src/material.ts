/** A renderer's material. The core never looks inside one: it tells them apart by identity, and copies on request. */
export interface Material {
  clone(): Material;
}

/** The default material of a runtime that was given none. It stands for the renderer's own shader. */
export class StandardMaterial implements Material {
  clone(): StandardMaterial {
    return new StandardMaterial();
  }
}

/** How a slot's pixels combine with those beneath. */
export const BlendMode = { Normal: 0, Additive: 1, Multiply: 2, Screen: 3 } as const;
export type BlendMode = (typeof BlendMode)[keyof typeof BlendMode];

/** What a colour is multiplied by when it is blended. The values are WebGL's. */
export const BlendFactor = {
  One: 1,
  OneMinusSourceColor: 0x301,
  OneMinusSourceAlpha: 0x303,
  DestinationColor: 0x306,
} as const;
export type BlendFactor = (typeof BlendFactor)[keyof typeof BlendFactor];

/** Blends a premultiplied fragment into a premultiplied target, in the order of `blendFuncSeparate`. */
export type BlendFactors = readonly [
  sourceColor: BlendFactor,
  destinationColor: BlendFactor,
  sourceAlpha: BlendFactor,
  destinationAlpha: BlendFactor,
];
