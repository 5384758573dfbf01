const asFloat = new Float64Array(1);
const asWords = new Uint32Array(asFloat.buffer);

/** A quick 32-bit hash for checksums, the same on every machine. Not for security. */
export class Hash {
  value = 0x811c9dc5;

  word(word: number): void {
    const mixed = Math.imul(this.value ^ word, 0x9e3779b1);
    this.value = mixed ^ (mixed >>> 15);
  }

  number(value: number): void {
    // Processors disagree on the bits of NaN.
    asFloat[0] = Number.isNaN(value) ? Number.MAX_VALUE : value;
    this.word(asWords[0]);
    this.word(asWords[1]);
  }

  numbers(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) this.number(values[i]);
  }

  text(text: string): void {
    this.word(text.length);
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
  }
}
