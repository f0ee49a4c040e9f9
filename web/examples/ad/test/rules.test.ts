import { expect, test } from "vitest";
import { KINDS, Round, TRAY_SIZE } from "../src/rules.js";

/** The same numbers from 0 to 1 for the same seed. */
function seeded(seed: number): () => number {
  return () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
}

function take(round: Round, kind: number) {
  return round.take(round.board.findIndex((tile) => tile.kind === kind));
}

test("a tile lands beside its own kind, and the third clears them", () => {
  const round = new Round(seeded(1));
  const moves = [0, 1, 0, 0].map((kind) => take(round, kind));
  expect(moves.map(({ row }) => row.map(({ kind }) => kind).join(""))).toEqual(["0", "01", "001", "0001"]);
  expect(moves.map(({ matched }) => matched.length)).toEqual([0, 0, 0, 3]);
  expect(round.tray).toEqual([{ kind: 1 }]);
  expect([...round.wanted]).toEqual([1, 2, 3, 4]);
});

test("following the hint wins any deal without a wasted move", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const round = new Round(seeded(seed));
    for (let move = 0; move < 3 * KINDS; move++) round.take(round.hint());
    expect(round.outcome).toBe("won");
  }
});

test("a full tray loses, unless the last tile makes a match", () => {
  const outcomeAfter = (last: number) => {
    const round = new Round(seeded(2));
    for (const kind of [0, 0, 1, 1, 2, 2, last]) take(round, kind);
    return [round.tray.length, round.outcome];
  };
  expect(outcomeAfter(3)).toEqual([TRAY_SIZE, "lost"]);
  expect(outcomeAfter(2)).toEqual([4, null]);
});
