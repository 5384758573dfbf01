/** Waits for `work`, and then lets `show` take the selection or the keyboard, unless the user has clicked or typed since. */
export async function showUnlessMovedOn<Result>(work: Promise<Result>, show: () => void): Promise<Result> {
  const waiting = new AbortController();
  const { signal } = waiting;
  for (const type of ["pointerdown", "input"]) addEventListener(type, () => waiting.abort(), { capture: true, signal });
  try {
    const result = await work;
    if (!signal.aborted) show();
    return result;
  } finally {
    waiting.abort();
  }
}
