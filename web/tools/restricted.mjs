// The conditions that an ad runs under: an old browser, and a frame that may do nothing but run its own scripts.

/** Allows inline code and WebAssembly. It forbids `eval`, workers and every request. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; font-src data:";

/** An init script for a page. It takes away what ads must not use, and what iOS 15.0 or Chrome 85 lacks. */
export function withoutModernFeatures() {
  const globals = ["fetch", "XMLHttpRequest", "Worker", "DecompressionStream", "OffscreenCanvas", "structuredClone"];
  for (const name of globals) Reflect.deleteProperty(globalThis, name);
  for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed", "with"]) {
    Reflect.deleteProperty(Array.prototype, name);
  }
  Reflect.deleteProperty(Object, "hasOwn");
}

/**
 * Fills a page with a sandboxed iframe that holds some HTML, and returns that frame once it has loaded.
 * @param {import("playwright-core").Page} page
 * @param {string} html
 */
export async function inSandbox(page, html) {
  await page.setContent(`<meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <iframe sandbox="allow-scripts" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>`);
  await page.locator("iframe").evaluate((/** @type {HTMLIFrameElement} */ iframe, srcdoc) => {
    return new Promise((onload) => Object.assign(iframe, { onload, srcdoc }));
  }, html);
  return page.frames()[1];
}
