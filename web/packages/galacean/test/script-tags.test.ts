import { expect, test } from "vitest";
import { useBrowser } from "../../../test/browser.js";
import { ROW, WHITE, atlas, png, skeleton } from "./squares.js";

const browser = useBrowser();

const PAGE = `<!doctype html>
<link rel="icon" href="data:,">
<canvas id="canvas" width="32" height="32"></canvas>
<script src="/web/node_modules/@galacean/engine/dist/browser.min.js"></script>
<script src="/web/dist/rachis-galacean.js"></script>
<script src="/web/dist/rachis-spine-3.8.js"></script>
<script src="/web/dist/rachis-spine-4.2.js"></script>
<script>
  async function play(spine, url) {
    const engine = await Galacean.WebGLEngine.create({ canvas: "canvas", spine });
    const resource = await engine.resourceManager.load({ url, type: "Spine" });
    const character = resource.instantiate();
    const scene = engine.sceneManager.activeScene;
    scene.addRootEntity(character);
    scene.createRootEntity().addComponent(Galacean.Camera).entity.transform.setPosition(0, 0, 50);
    character.getComponent(Galacean.Spine.SpineAnimationRenderer).state.setAnimation(0, "slide", true);
    engine.time.timeScale = 0;
    engine.update();
    const gl = document.getElementById("canvas").getContext("webgl2");
    const pixel = new Uint8Array(4);
    gl.readPixels(16, 16, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel];
  }
</script>`;

test.each([
  ["new Galacean.SpineCore38.Spine38Runtime()", "3.8.99"],
  ["new Galacean.SpineCore42.Spine42Runtime()", "4.2.43"],
])("script tags for the engine, the adapter and the backends draw with %s", async (backend, version) => {
  const { files } = browser.server;
  files.set("/tags.html", PAGE).set("/squares.json", skeleton(ROW).replace("4.2.43", version));
  files.set("/squares.atlas", atlas(["white.png"])).set("/white.png", png(WHITE));
  const page = await browser.open("/tags.html");
  expect(await page.evaluate(`play(${backend}, "/squares.json")`)).toEqual([...WHITE, 255]);
});
