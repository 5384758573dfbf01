/** Undoes whatever returned it. Whoever starts a thing keeps this and calls it. */
export type Stop = () => void;

/** One typed event. Listeners may be added or removed while it is being emitted. */
export class Signal<Args extends unknown[] = []> {
  #listeners: readonly ((...args: Args) => void)[] = [];

  get size(): number {
    return this.#listeners.length;
  }

  on(listener: (...args: Args) => void): Stop {
    this.#listeners = [...this.#listeners, listener];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener);
    };
  }

  emit(...args: Args): void {
    for (const listener of this.#listeners) listener(...args);
  }
}
