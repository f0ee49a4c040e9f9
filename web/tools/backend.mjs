/**
 * The built backend package for a version, or the all-in-one for none. `RACHIS_PLAIN=1` picks the build without SIMD.
 * @param {string} [version]
 * @returns {Promise<import("@rachis/core").SpineBackend>}
 */
export async function backendFor(version = "all") {
  if (!/^(\d\.\d|all)$/.test(version)) throw new Error(`"${version}" is not a Spine version such as 4.2`);
  const [Backend] = Object.values(await import(`@rachis/spine-${version}${process.env.RACHIS_PLAIN ? "/plain" : ""}`));
  return new Backend();
}
