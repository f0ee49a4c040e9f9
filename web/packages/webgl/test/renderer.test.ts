import { describe, expect, test } from "vitest";
import { expectNear, linear, srgb, useStage } from "./harness.js";

const run = useStage();
const [RED, GREEN, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];

describe("drawing", () => {
  test("instances that share a texture are one draw call, each in its own place", async () => {
    const seen = await run(async (lib) => {
      const { gl, load, draw } = await lib.stage();
      const resource = await load([{ color: "ff0000ff", size: 4 }]);
      const crowd = Array.from({ length: 12 }, (_, index) => ({ art: resource.instantiate(), x: 4 + 8 * index, y: 4 }));
      const calls = lib.countCalls(gl, "drawElements");
      const { at } = draw(...crowd);
      return { calls: calls(), colors: [at(4, 4), at(92, 4), at(8, 4)] };
    });
    expect(seen).toEqual({ calls: 1, colors: [RED, RED, CLEAR] });
  });

  test("skeletons of different backends and sprites keep their order", async () => {
    const colors = await run(async (lib) => {
      const { squares, draw } = await lib.stage({ spine: [new lib.Spine42Runtime(), new lib.Spine38Runtime()] });
      const { at } = draw(
        await squares([{ color: "ff0000ff", size: 160 }]),
        await squares([{ color: "00ff00ff", size: 120 }], undefined, "3.8.99"),
        { art: new lib.Sprite(lib.flat(0, 0, 255, 255)), scale: 20 },
        await squares([{ color: "ff0000ff", size: 40 }]),
      );
      return [70, 50, 30, 10].map((place) => at(place, place));
    });
    expect(colors).toEqual([RED, GREEN, BLUE, RED]);
  });

  test("the view, position, scale and rotation place the art, and half shows with its origin outside", async () => {
    const colors = await run(async (lib) => {
      const { renderer, squares, draw } = await lib.stage();
      renderer.view = { x: 100, y: 100, width: 48, height: 48 };
      const art = await squares([{ color: "ff0000ff", x: 1, size: 4 }]);
      const { at } = draw({ art, x: 124, y: 99, scale: [4, 1], rotation: 90 });
      return [at(48, 21), at(48, 22), at(51, 0), at(52, 0)];
    });
    expect(colors).toEqual([RED, CLEAR, RED, CLEAR]);
  });

  test("a view with no size, as in a hidden frame, draws nothing and harms nothing", async () => {
    const colors = await run(async (lib) => {
      const { renderer, squares, draw } = await lib.stage();
      const scene = { art: await squares([{ color: "ff0000ff" }]), outline: { width: 2 } };
      return [{ x: 0, y: 0, width: 0, height: 0 }, null].map((view) => {
        renderer.view = view;
        return draw(scene).at(8, 8);
      });
    });
    expect(colors).toEqual([CLEAR, RED]);
  });

  test("the SIMD and plain backends draw the sample alike", async () => {
    const { covered, difference } = await run(async (lib) => {
      const pictures = [];
      for (const spine of [new lib.Spine42Runtime(), new lib.Spine42SimdRuntime()]) {
        const { runtime, draw } = await lib.stage({ spine });
        const art = (await runtime.load("/assets/pip/pip.json")).instantiate();
        art.state.setAnimation(0, "walk", true);
        art.update(0.3);
        pictures.push(draw({ art, x: 48, y: 4, scale: 0.25 }).bytes);
      }
      const [plain, simd] = pictures;
      const difference = plain.reduce((sum, byte, at) => sum + Math.abs(byte - simd[at]), 0) / plain.length;
      return { covered: plain.filter((byte, at) => at % 4 === 3 && byte === 255).length, difference };
    });
    expect(covered).toBeGreaterThan(1500);
    expect(difference).toBeLessThan(0.01);
  });

  test("mipmaps average fine detail that would otherwise alias", async () => {
    const [plain, mipmapped] = await run(async (lib) => {
      const stripes = lib.paint(64, 64, (x) => (x % 4 ? [0, 0, 0, 255] : [255, 255, 255, 255]));
      const art = { art: new lib.Sprite(stripes), x: 8, y: 8, scale: 1 / 8 };
      return [(await lib.stage()).draw(art).at(8, 8)[0], (await lib.stage({ mipmaps: true })).draw(art).at(8, 8)[0]];
    });
    expectNear([plain, mipmapped], [srgb(0.5), srgb(0.25)]);
  });
});

describe("a context of the caller's", () => {
  test.each([true, false])("is blended with in linear light whatever its state, with alpha %s", async (alpha) => {
    const [lit, kept] = await run(async (lib, alpha) => {
      const gl = lib.newCanvas().getContext("webgl2", { alpha })!;
      const { squares, draw } = await lib.stage({ context: gl });
      const glow = await squares([{ blend: "additive", size: 40 }], lib.flat(255, 255, 0, 64));
      gl.clearColor(100 / 255, 0, 200 / 255, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      for (const capability of [gl.CULL_FACE, gl.SCISSOR_TEST, gl.DEPTH_TEST]) gl.enable(capability);
      gl.cullFace(gl.FRONT_AND_BACK);
      gl.scissor(0, 0, 1, 1);
      gl.colorMask(false, false, false, false);
      gl.activeTexture(gl.TEXTURE3);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      const { at } = draw(glow);
      return [at(8, 8), at(40, 40)];
    }, alpha);
    expectNear(lit, [srgb(linear(100) + 64 / 255), srgb(64 / 255), 200, 255]);
    expect(kept).toEqual([100, 0, 200, 255]);
  });

  test("draws the same picture after it is lost and restored", async () => {
    const seen = await run(async (lib) => {
      const gl = lib.newCanvas().getContext("webgl2")!;
      const { renderer, runtime, draw } = await lib.stage({ context: gl });
      renderer.background = [0, 0, 0, 0];
      const pip = new lib.SpinePool().spawn(await runtime.load("/assets/pip/pip.json"), 90, { outline: {} });
      pip.renderer.setMaterial(
        new lib.ShaderMaterial({ fragment: "void main() { fragColor = texture(u_texture, v_uv).aaaa; }" }),
      );
      const scene = { art: pip, x: 48, y: 48 };
      const before = draw(scene).bytes;

      const losing = gl.getExtension("WEBGL_lose_context")!;
      losing.loseContext();
      renderer.render([scene]);
      await new Promise((done) => gl.canvas.addEventListener("webglcontextlost", () => setTimeout(done)));
      renderer.render([scene]);
      losing.restoreContext();
      await new Promise((done) => renderer.onRestored.on(done));
      const after = draw(scene).bytes;
      return { drawn: before.some((byte) => byte > 0), same: before.every((byte, at) => byte === after[at]) };
    });
    expect(seen).toEqual({ drawn: true, same: true });
  });
});

describe("custom shaders", () => {
  test("a slot's shader gets its uniforms and textures, and a copy has uniforms of its own", async () => {
    const colors = await run(async (lib) => {
      const { squares, draw } = await lib.stage();
      const material = new lib.ShaderMaterial({
        fragment: `uniform vec3 u_mask; uniform sampler2D u_other;
          void main() { fragColor = texture(u_other, v_uv) * tint(texture(u_texture, v_uv)) * vec4(u_mask, 1); }`,
        uniforms: { u_mask: [1, 1, 0] },
        textures: { u_other: lib.flat(0, 255, 255, 255) },
      });
      const copy = material.clone();
      (copy.uniforms.u_mask as number[]).reverse()[1] = 0;
      const art = await squares([8, 24, 40].map((x) => ({ x, size: 16, color: x > 8 ? "ffffffff" : "ff0000ff" })));
      art.setMaterial(art.skeleton.slots[1], material);
      art.setMaterial(art.skeleton.slots[2], copy);
      const { at } = draw(art);
      return [at(8, 4), at(24, 4), at(40, 4)];
    });
    expect(colors).toEqual([RED, GREEN, BLUE]);
  });

  test("a vertex shader can move the art, and sees whether tint black is on", async () => {
    const colors = await run(async (lib) => {
      const { squares, draw } = await lib.stage();
      const art = await squares([{ color: "ff0000ff", dark: "000000", size: 16 }]);
      const vertex = "void main() { passAttributes(); gl_Position = project(POSITION + 40. * DARK_COLOR.a); }";
      art.setMaterial(new lib.ShaderMaterial({ vertex }));
      const on = draw(art);
      art.tintBlack = false;
      return [on.at(40, 40), on.at(4, 4), draw(art).at(4, 4)];
    });
    expect(colors).toEqual([RED, CLEAR, RED]);
  });

  test("a material uses each slot's blend factors unless it fixes its own", async () => {
    const colors = await run(async (lib) => {
      const { gl, squares, draw } = await lib.stage();
      const art = await squares([{ color: "ff0000ff" }, { color: "00ff00ff", blend: "additive" }]);
      const fragment = `void main() { fragColor = vec4(v_light.rg, u_blendFactors.y == ${gl.ONE}, 1); }`;
      return ([null, [gl.ONE, gl.ZERO, gl.ONE, gl.ZERO]] as const).map((blend) => {
        art.setMaterial(new lib.ShaderMaterial({ fragment, blend }));
        return draw(art).at(8, 8);
      });
    });
    expect(colors).toEqual([
      [255, 255, 255, 255],
      [0, 255, 255, 255],
    ]);
  });

  test("a shader's error gives its own line, and the renderer draws on", async () => {
    const { message, color } = await run(async (lib) => {
      const { squares, draw } = await lib.stage();
      const [broken, sound] = [await squares([{}]), await squares([{ color: "00ff00ff" }])];
      broken.setMaterial(new lib.ShaderMaterial({ fragment: "void main() {\nfragColor = missing; }" }));
      const message = await lib.failure(() => draw({ art: broken, outline: { width: 2 } }));
      return { message, color: draw(sound).at(8, 8) };
    });
    expect(message).toMatch(/does not compile.*0:2: 'missing'/);
    expect(color).toEqual(GREEN);
  });
});

describe("refusals and lifetime", () => {
  test("creation rejects without WebGL2 or a canvas", async () => {
    const messages = await run(async (lib) => {
      const taken = lib.newCanvas();
      taken.getContext("2d");
      return [
        await lib.failure(() => lib.stage({ canvas: taken })),
        await lib.failure(() => lib.stage({ canvas: "nowhere" })),
      ];
    });
    expect(messages).toEqual(["WebGL2 is not available", 'there is no canvas "nowhere"']);
  });

  test("a geometry-only load of a premultiplied atlas is refused with the loader's message", async () => {
    const { loading, drawing } = await run(async (lib) => {
      const { runtime, draw } = await lib.stage();
      const files = lib.exportOf([{}], undefined, "pma: true\n");
      const drawing = await lib.failure(() => draw(runtime.parseGeometryOnly(files).instantiate()));
      return { drawing, loading: await lib.failure(() => runtime.load(files)) };
    });
    expect(drawing).toMatch(/page\.png.*premultipl/i);
    expect(loading).toContain(drawing);
  });

  test("a page is uploaded once, and freed with its last user", async () => {
    const counts = await run(async (lib) => {
      const { gl, runtime, draw } = await lib.stage();
      const resource = await runtime.load("/assets/pip/pip.json");
      const [first, second] = [resource.instantiate(), resource.instantiate()];
      draw();
      const [uploads, deletions] = [lib.countCalls(gl, "texImage2D"), lib.countCalls(gl, "deleteTexture")];
      draw(first);
      draw(first, second);
      resource.destroy();
      first.destroy();
      const whileUsed = deletions();
      second.destroy();
      return { uploads: uploads(), whileUsed, afterwards: deletions() };
    });
    expect(counts).toEqual({ uploads: 1, whileUsed: 0, afterwards: 1 });
  });

  test("destroying the renderer frees every GPU object that it made", async () => {
    const { made, left, message } = await run(async (lib) => {
      const gl = lib.newCanvas().getContext("webgl2")!;
      const made: (() => boolean)[] = [];
      for (const kind of ["Buffer", "Texture", "Framebuffer", "Program", "VertexArray"] as const) {
        const create = gl[`create${kind}`].bind(gl);
        gl[`create${kind}`] = () => {
          const object = create();
          made.push(() => gl[`is${kind}`](object));
          return object;
        };
      }
      const { renderer, squares, draw } = await lib.stage({ context: gl });
      draw({ art: await squares([{ size: 20 }]), outline: { width: 2 } }, new lib.Sprite(lib.disc()));
      renderer.destroy();
      return { made: made.length, left: made.filter((alive) => alive()).length, message: await lib.failure(draw) };
    });
    expect(made).toBeGreaterThan(20);
    expect({ left, message }).toEqual({ left: 0, message: "this renderer has been destroyed" });
  });
});
