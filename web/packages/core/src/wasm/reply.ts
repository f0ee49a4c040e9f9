const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Reads a call's reply: doubles in the module's memory. The first is their count, negated for an error.
 * A text is its length. All of them lie in one string, whose address and size follow the doubles.
 */
export class Reply {
  readonly #memory: WebAssembly.Memory;
  #doubles = new Float64Array();
  #buffer = this.#doubles.buffer;
  #next = 0;
  #end = 0;
  /** That string, once it has been decoded, and how much of it has been read. */
  #texts = "";
  #textsRead = 0;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  get buffer(): ArrayBuffer {
    // Asking the memory for its buffer is slow, and needed only when growth has emptied the view.
    if (this.#doubles.length === 0) this.#doubles = new Float64Array((this.#buffer = this.#memory.buffer));
    return this.#buffer;
  }

  open(address: number): this {
    this.#next = this.#end = address >>> 3;
    if (address === 0) return this;
    void this.buffer;
    this.#textsRead = 0;
    const count = this.number();
    this.#end += Math.abs(count);
    if (count < 0) throw new Error(this.text());
    return this;
  }

  /** Whether anything is left to read. */
  get more(): boolean {
    return this.#next < this.#end;
  }

  skip(count: number): this {
    this.#next += count;
    return this;
  }

  number(): number {
    return this.#doubles[this.#next++];
  }

  /** A count, a position or a handle, as an integer that needs no box. */
  index(): number {
    return this.number() | 0;
  }

  /** A view that lasts until the next call. */
  bytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#buffer, this.number(), this.number());
  }

  text(): string {
    const length = this.index();
    if (length > 0 && this.#textsRead === 0) {
      this.#texts = decoder.decode(
        new Uint8Array(this.#buffer, this.#doubles[this.#end], this.#doubles[this.#end + 1]),
      );
    }
    return this.#texts.slice(this.#textsRead, (this.#textsRead += length));
  }

  /** Reads a count, then that many items. */
  list<Item>(read: (index: number) => Item): Item[] {
    const items = [];
    for (let index = 0, count = this.index(); index < count; index++) items.push(read(index));
    return items;
  }

  /** Reads a count, then that many numbers. */
  numbers(): number[] {
    return this.list(() => this.number());
  }

  /** Reads items up to the end. */
  rest<Item>(read: () => Item): Item[] {
    const items = [];
    while (this.more) items.push(read());
    return items;
  }
}
