import { SpineAllRuntime } from "@rachis/spine-all/plain";
import { WebGLRenderer } from "@rachis/webgl";
import { Game } from "./game.js";
import { loadOwnArt } from "./own-art.js";
import { notify, page, showEndCard } from "./page.js";
import { KINDS } from "./rules.js";
import { loadSamples } from "./samples.js";

export { pool } from "./figure.js";

/** Where "Play free" leads. */
const STORE_URL = "https://example.com/";
/** More pixels than this cost battery and add nothing at this size of art. */
const MAX_PIXEL_RATIO = 2;
/** After a pause, the game resumes where it was. */
const LONGEST_FRAME_SECONDS = 0.1;

/** What an ad network's container adds to the page. */
declare const mraid: { open(url: string): void } | undefined;

for (const button of document.querySelectorAll(".install")) {
  button.addEventListener("click", () => (typeof mraid === "object" ? mraid.open(STORE_URL) : open(STORE_URL)));
}

/** The running game; null where it cannot run, and the end card stands in for it. */
export const started: Promise<Game | null> = start().catch((error) => {
  console.warn("showing the end card, because the game cannot start:", error);
  document.body.classList.add("unplayable");
  showEndCard();
  return null;
});

async function start(): Promise<Game> {
  const renderer = await WebGLRenderer.create({ canvas: page.stage, spine: new SpineAllRuntime(), mipmaps: true });
  const game = new Game(await loadSamples(renderer.runtime));
  addEventListener("pointerdown", (event) => {
    const { x, y } = renderer.toView(event);
    game.tap(x, y);
  });
  page.again.addEventListener("click", () => game.restart());
  acceptUploads(renderer, game);
  animate(renderer, game);
  return game;
}

function animate(renderer: WebGLRenderer, game: Game): void {
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    game.update(Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME_SECONDS));
    last = now;
    const { clientWidth: width, clientHeight: height } = page.stage;
    renderer.view = { x: 0, y: -height, width, height };
    renderer.resize(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    renderer.render(game.placed);
  });
}

/** Each upload replaces the next kind in turn. */
function acceptUploads({ runtime }: WebGLRenderer, game: Game): void {
  let uploads = 0;
  const use = async (files: File[]) => {
    if (files.length === 0) return;
    try {
      const { look, message } = await loadOwnArt(runtime, files);
      game.setLook(uploads++ % KINDS, look);
      notify(message);
    } catch (error) {
      notify(`That did not work: ${(error as Error).message}`);
    }
  };
  page.upload.addEventListener("change", () => {
    void use([...page.upload.files!]);
    // Otherwise picking the same files again would be no change.
    page.upload.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void use([...event.dataTransfer!.files]);
  });
}
