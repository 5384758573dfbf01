import { useCallback, useRef } from "react";

/** A function that never changes and calls the latest one given, so that passing it on redraws nothing. */
export function useLatest<Args extends unknown[], Result>(
  callback: (...args: Args) => Result,
): (...args: Args) => Result {
  const latest = useRef(callback);
  latest.current = callback;
  return useCallback((...args) => latest.current(...args), []);
}
