/** WebGL's blend factors for source colour, destination colour, source alpha and destination alpha. */
export type BlendFactors = readonly [number, number, number, number];

const [ZERO, ONE, ONE_MINUS_SRC_ALPHA] = [0, 1, 0x303];

/** Puts a premultiplied colour over what is there. */
export const OVER: BlendFactors = [ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA];

/** Overwrites what is there. */
export const REPLACE: BlendFactors = [ONE, ZERO, ONE, ZERO];
