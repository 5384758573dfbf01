/** Undoes whatever returned it. Whoever starts a thing keeps this and calls it. */
export type Stop = () => void;

/** One typed event. Listeners may be added or removed while it is being emitted. */
export class Signal<Args extends unknown[] = []> {
  #listeners: readonly ((...args: Args) => void)[] = [];

  get size(): number {
    return this.#listeners.length;
  }

  on(listener: (...args: Args) => void): Stop {
    // Its own function, so that stopping leaves any other use of the same listener in place.
    const own = (...args: Args): void => listener(...args);
    this.#listeners = [...this.#listeners, own];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== own);
    };
  }

  emit(...args: Args): void {
    const listeners = this.#listeners;
    for (let at = 0; at < listeners.length; at++) listeners[at](...args);
  }
}
