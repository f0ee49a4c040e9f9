// Plays the sample. Copy `assets/pip` into the project's `public` folder.

import { Spine42Runtime } from "@rachis/spine-4.2";
import { WebGLRenderer } from "@rachis/webgl";

const renderer = await WebGLRenderer.create({ canvas: "canvas", spine: new Spine42Runtime() });
const pip = (await renderer.runtime.load("pip/pip.json")).instantiate();
pip.state.setAnimation(0, "walk", true);
renderer.view = { x: -200, y: -30, width: 400, height: 400 };

let before = 0;
requestAnimationFrame(function frame(now) {
  pip.update(before && (now - before) / 1000);
  before = now;
  renderer.render([pip]);
  requestAnimationFrame(frame);
});
