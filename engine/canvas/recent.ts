/** A cache that disposes of what has not been asked for in a number of frames. */
export class Recent<Value extends { dispose(): void }> {
  readonly #kept = new Map<string, { value: Value; usedAt: number }>();
  #frame = 0;

  constructor(private readonly frames: number) {}

  get(key: string, create: () => Value): Value {
    let kept = this.#kept.get(key);
    if (!kept) {
      kept = { value: create(), usedAt: 0 };
      this.#kept.set(key, kept);
    }
    kept.usedAt = this.#frame;
    return kept.value;
  }

  nextFrame(): void {
    this.#drop(++this.#frame - this.frames);
  }

  dispose(): void {
    this.#drop(Infinity);
  }

  #drop(before: number): void {
    for (const [key, { value, usedAt }] of this.#kept) {
      if (usedAt >= before) continue;
      value.dispose();
      this.#kept.delete(key);
    }
  }
}
