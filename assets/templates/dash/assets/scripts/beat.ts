/** The music's tempo. The runner covers four blocks in a beat, and one jump takes one beat. */
export const BEAT_SECONDS = 0.4;

/** 1 on each beat, dying away until the next. */
export function pulseAt(seconds: number): number {
  const left = 1 - ((seconds / BEAT_SECONDS) % 1);
  return left * left * left;
}
