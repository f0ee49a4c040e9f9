// The two passes that turn silhouettes into outlines. The contour is where alpha passes one half between two texels.

/** Reading is clamped to the cell, so that no outline sees another's silhouette. */
const SEARCH = /* glsl */ `
  uniform ivec4 u_cell;
  uniform int u_reach;
  const float FAR = 254., OPAQUE = 255.;
  vec4 fetchInCell(ivec2 texel) { return fetch(clamp(texel, u_cell.xy, u_cell.xy + u_cell.zw - 1)); }`;

/**
 * Finds the nearest two points of the contour along a row: `within` it, and `between` it and the row above.
 * It writes the first as whole texels and a fraction, and the second as whole texels across and a fraction up.
 * Fractions are in 254ths, so that a half is exact. Nothing shows through an opaque texel, so that needs no search.
 */
export const ROWS = /* glsl */ `
  ${SEARCH}
  float crossing(float from, float to) { return (from < .5) == (to < .5) ? FAR : (.5 - from) / (to - from); }
  vec2 alphas(int across) {
    ivec2 texel = ivec2(gl_FragCoord.xy) + ivec2(across, 0);
    return vec2(fetchInCell(texel).a, fetchInCell(texel + ivec2(0, 1)).a);
  }
  void main() {
    vec2 left = alphas(0), right = left, between = vec2(0, crossing(left.x, left.y));
    float within = left.x == 1. ? OPAQUE : FAR;
    for (int steps = 1; steps <= u_reach && within == FAR; steps++) {
      vec2 nextLeft = alphas(-steps), nextRight = alphas(steps);
      within = min(float(steps - 1) + min(crossing(left.x, nextLeft.x), crossing(right.x, nextRight.x)), FAR);
      left = nextLeft;
      right = nextRight;
      if (between.y == FAR) between = vec2(steps, min(crossing(left.x, left.y), crossing(right.x, right.y)));
    }
    if (between.y == FAR) between.x = FAR;
    fragColor = vec4(floor(within), fract(within) * 254., between.x, between.y * 254.) / 255.;
  }`;

/** Takes the nearest of the points that the rows above and below found, and paints within `u_width` of it. */
export const COLUMNS = /* glsl */ `
  ${SEARCH}
  uniform ivec2 u_toCell;
  uniform float u_width;
  uniform vec4 u_color;
  float viaRow(int up) {
    vec4 row = fetchInCell(ivec2(gl_FragCoord.xy) + u_toCell + ivec2(0, up)) * 255. / vec4(1, 254, 1, 254);
    return min(length(vec2(row.x + row.y, up)), length(vec2(row.z, float(up) + row.w)));
  }
  void main() {
    if (fetch(ivec2(gl_FragCoord.xy) + u_toCell).x == OPAQUE / 255.) discard;
    float nearest = viaRow(0);
    for (int steps = 1; steps <= u_reach && nearest > max(u_width - .5, float(steps - 1)); steps++) {
      nearest = min(nearest, min(viaRow(steps), viaRow(-steps)));
    }
    fragColor = premultiply(decode(u_color)) * clamp(u_width + .5 - nearest, 0., min(2. * u_width, 1.));
  }`;
