import { useCallback, useRef } from "react";

/** A function that never changes and calls the latest one given, so that passing it on redraws nothing. */
export function useLatest<Result>(callback: () => Result): () => Result {
  const latest = useRef(callback);
  latest.current = callback;
  return useCallback(() => latest.current(), []);
}
