/** The game's rules, with nothing about how it looks. */

export const KINDS = 5;
export const BOARD_SIDE = 4;
export const TRAY_SIZE = 7;
const MATCH = 3;

/** One thing on the board or in the tray. Tiles of one kind match. */
export interface Tile {
  readonly kind: number;
}

/** What taking a tile did. */
export interface Move {
  readonly taken: Tile;
  /** The tray as it landed, before any match left. */
  readonly row: readonly Tile[];
  /** The tile that took its place on the board. */
  readonly dealt: Tile;
  /** The three that left the tray, or none. */
  readonly matched: readonly Tile[];
}

/** One round: move tiles to the tray, and match three of every kind before it fills. */
export class Round {
  readonly board: Tile[] = [];
  readonly tray: Tile[] = [];
  /** The kinds that are still to be matched. */
  readonly wanted = new Set(Array.from({ length: KINDS }, (_, kind) => kind));
  readonly #random: () => number;

  /** The board starts with at least three of each kind, so a round can always be won. */
  constructor(random: () => number = Math.random) {
    this.#random = random;
    for (let count = 0; count < BOARD_SIDE ** 2; count++) {
      this.board.splice(this.#below(count + 1), 0, { kind: count % KINDS });
    }
  }

  get outcome(): "won" | "lost" | null {
    if (this.wanted.size === 0) return "won";
    return this.tray.length >= TRAY_SIZE ? "lost" : null;
  }

  /** Moves the tile in a cell of the board to the tray, beside others of its kind. */
  take(cell: number): Move {
    const taken = this.board[cell];
    const dealt = (this.board[cell] = { kind: this.#below(KINDS) });
    const alike = this.tray.filter((tile) => tile.kind === taken.kind);
    const first = alike.length ? this.tray.indexOf(alike[0]) : this.tray.length;
    this.tray.splice(first + alike.length, 0, taken);
    const row = [...this.tray];
    const matched = alike.length + 1 === MATCH ? this.tray.splice(first, MATCH) : [];
    if (matched.length) this.wanted.delete(taken.kind);
    return { taken, row, dealt, matched };
  }

  /** A cell worth taking: one of the wanted kind that is nearest to a match. */
  hint(): number {
    const held = (kind: number) => this.tray.filter((tile) => tile.kind === kind).length;
    const [best] = [...this.wanted].sort((a, b) => held(b) - held(a));
    return this.board.findIndex((tile) => tile.kind === best);
  }

  #below(limit: number): number {
    return Math.floor(this.#random() * limit);
  }
}
