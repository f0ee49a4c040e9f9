const NONE: readonly never[] = [];

/** A list of functions that are called synchronously, in the order that they were added. */
export class Signal<Argument> {
  /** Replaced, never edited, so that it can change during a call. */
  #listeners: readonly ((argument: Argument) => void)[] = NONE;

  get hasListeners(): boolean {
    return this.#listeners.length > 0;
  }

  /** Adds a listener. One added during a call first hears the next. */
  on(listener: (argument: Argument) => void): void {
    if (!this.#listeners.includes(listener)) this.#listeners = [...this.#listeners, listener];
  }

  /** Removes a listener, which is not called again. */
  off(listener: (argument: Argument) => void): void {
    this.#listeners = this.#listeners.filter((other) => other !== listener);
  }

  removeAll(): void {
    this.#listeners = NONE;
  }

  /** Calls the listeners. */
  invoke(argument: Argument): void {
    const listeners = this.#listeners;
    if (listeners === NONE) return;
    for (const listener of listeners) {
      if (listeners === this.#listeners || this.#listeners.includes(listener)) listener(argument);
    }
  }
}
