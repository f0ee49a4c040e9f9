import type { Placed } from "@rachis/webgl";
import { Actor } from "./actor.js";
import { Confetti } from "./confetti.js";
import type { Look } from "./figure.js";
import { page, pointAt, showEndCard, showGame, spotOf } from "./page.js";
import { Round, TRAY_SIZE, type Tile } from "./rules.js";

/** All in seconds. */
const [FLIGHT, MERGE, VERDICT_DELAY, HINT_DELAY] = [0.35, 0.25, 1.4, 3];

/** Shows a round with actors, and plays it by taps. */
export class Game {
  round!: Round;
  /** From back to front, by the tile or the element that each stands for. */
  readonly actors = new Map<Tile | Element, Actor>();
  readonly #looks: Look[];
  readonly #confetti = new Confetti();
  #timers: { at: number; run: () => void }[] = [];
  #clock = 0;
  #hintAt = 0;

  /** `looks` has one for each kind. */
  constructor(looks: Look[]) {
    this.#looks = looks;
    this.restart();
  }

  restart(): void {
    this.#clearStage();
    showGame();
    this.round = new Round();
    this.#hintAt = this.#clock + 1;
    page.goals.forEach((goal, kind) => (this.#spawn(goal, kind, goal).zoom = 0.74));
    this.round.board.forEach((tile, cell) => (this.#spawn(tile, tile.kind, page.cells[cell]).delay = cell * 0.03));
    this.#settle();
  }

  /** Gives a kind another look, on the actors that are there too, and frees the old one. */
  setLook(kind: number, look: Look): void {
    const old = this.#looks[kind];
    this.#looks[kind] = look;
    for (const actor of this.actors.values()) {
      if (actor.kind !== kind) continue;
      actor.figure.recycle();
      actor.figure = look.spawn();
      this.#confetti.burst(actor.spot, 6);
    }
    old.destroy();
  }

  /** Takes the tile whose art is at a point of the stage, if there is one. */
  tap(x: number, y: number): void {
    const cell = this.round.board.findIndex((tile) => this.actors.get(tile)?.touches(x, y));
    if (cell < 0 || this.round.outcome) return;
    const { taken, row, dealt, matched } = this.round.take(cell);
    this.#hintAt = this.#clock + HINT_DELAY;
    this.#spawn(dealt, dealt.kind, page.cells[cell]).delay = 0.15;
    this.#bringToFront(taken).figure.react("cheer");
    this.#lineUp(row);
    if (matched.length) this.#after(FLIGHT, () => this.#merge(matched));
    else this.#settle();
    if (this.round.outcome) this.#after(VERDICT_DELAY, () => this.#finish());
  }

  update(seconds: number): void {
    this.#clock += seconds;
    const due = this.#timers.filter(({ at }) => at <= this.#clock);
    this.#timers = this.#timers.filter((timer) => !due.includes(timer));
    for (const { run } of due) run();
    for (const actor of this.actors.values()) actor.update(seconds);
    this.#confetti.update(seconds);
    pointAt(this.#clock > this.#hintAt && !this.round.outcome ? page.cells[this.round.hint()] : null);
  }

  /** What to draw. */
  get placed(): Placed[] {
    return [...Array.from(this.actors.values(), (actor) => actor.placed), ...this.#confetti.placed];
  }

  /** Three of a kind huddle together and pop. */
  #merge(tiles: readonly Tile[]): void {
    const actors = tiles.map((tile) => this.actors.get(tile)!);
    const { home, kind } = actors[1];
    for (const actor of actors) Object.assign(actor, { home, zoom: 1.5 }).figure.react("pop");
    this.#after(MERGE, () => {
      for (const tile of tiles) this.#remove(tile);
      this.#confetti.burst(spotOf(home), 22);
      this.#confetti.burst(spotOf(page.goals[kind]), 8);
      this.actors.get(page.goals[kind])?.figure.react("cheer");
      this.#settle();
    });
  }

  /** Brings the tray and the goals up to date with the round. */
  #settle(): void {
    this.#lineUp(this.round.tray);
    page.tray.classList.toggle("crowded", this.round.tray.length >= TRAY_SIZE - 2);
    page.goals.forEach((goal, kind) => goal.classList.toggle("done", !this.round.wanted.has(kind)));
  }

  #lineUp(row: readonly Tile[]): void {
    row.forEach((tile, slot) => (this.actors.get(tile)!.home = page.slots[slot]));
  }

  #finish(): void {
    const won = this.round.outcome === "won";
    this.#clearStage();
    showEndCard(won ? "You found them all!" : "So close!");
    const hero = this.#spawn(page.hero, this.#looks.length - 1, page.hero);
    hero.zoom = 0.84;
    const celebrate = () => {
      hero.figure.react("cheer");
      if (won) this.#confetti.burst({ ...hero.spot, size: hero.spot.size / 3.5 }, 26);
      this.#after(2, celebrate);
    };
    this.#after(0.4, celebrate);
  }

  #spawn(key: Tile | Element, kind: number, home: Element): Actor {
    const actor = new Actor(kind, this.#looks[kind].spawn(), home);
    this.actors.set(key, actor);
    return actor;
  }

  #bringToFront(tile: Tile): Actor {
    const actor = this.actors.get(tile)!;
    this.actors.delete(tile);
    this.actors.set(tile, actor);
    return actor;
  }

  #remove(key: Tile | Element): void {
    this.actors.get(key)?.figure.recycle();
    this.actors.delete(key);
  }

  #clearStage(): void {
    this.#timers = [];
    for (const key of this.actors.keys()) this.#remove(key);
  }

  #after(seconds: number, run: () => void): void {
    this.#timers.push({ at: this.#clock + seconds, run });
  }
}
