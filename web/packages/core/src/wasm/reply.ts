const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Reads a call's reply: doubles in the module's memory. The first is their count, negated for an error.
 * Text and bytes are a length, followed by the bytes padded to whole doubles.
 */
export class Reply {
  readonly #memory: WebAssembly.Memory;
  #doubles = new Float64Array();
  #next = 0;
  #end = 0;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  get buffer(): ArrayBuffer {
    // Asking the memory for its buffer is slow, and needed only when growth has emptied the view.
    if (this.#doubles.length === 0) this.#doubles = new Float64Array(this.#memory.buffer);
    return this.#doubles.buffer;
  }

  open(address: number): this {
    this.#next = this.#end = address >>> 3;
    if (address === 0) return this;
    if (this.#doubles.length === 0) void this.buffer;
    const count = this.number();
    if (count < 0) throw new Error(this.text());
    this.#end += count;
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

  /** A view that lasts until the next call. */
  bytes(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(this.buffer, (this.#next + 1) * 8, this.number());
    this.#next += Math.ceil(bytes.length / 8);
    return bytes;
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  /** Reads a count, then that many items. */
  list<Item>(read: (index: number) => Item): Item[] {
    return Array.from({ length: this.number() }, (_, index) => read(index));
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
