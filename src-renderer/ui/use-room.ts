import { type RefCallback, useCallback, useState } from "react";

/** The size inside the padding of the element that is given the ref. Undefined until it is measured. */
export function useRoom(): [room: DOMRectReadOnly | undefined, ref: RefCallback<HTMLElement>] {
  const [room, setRoom] = useState<DOMRectReadOnly>();
  const measure = useCallback((box: HTMLElement) => {
    const observer = new ResizeObserver(([{ contentRect }]) => setRoom(contentRect));
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return [room, measure];
}
