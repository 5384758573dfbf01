import type { Outside } from "../core/outside.ts";

/** These would scroll the page, or the page that embeds it. */
const SCROLL_KEYS = /^(Space|Arrow|Page|Home|End)/;

/** Sends a page's keyboard events to a game until `signal` aborts. */
export function listenToDevices(outside: Outside, signal: AbortSignal): void {
  const held = new Set<string>();
  const setKey = (code: string, isDown: boolean): void => {
    if (held.has(code) === isDown) return;
    if (isDown) held.add(code);
    else held.delete(code);
    outside.send(["key", code, isDown]);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (SCROLL_KEYS.test(event.code)) event.preventDefault();
    setKey(event.code, event.type === "keydown");
  };
  const releaseAll = (): void => {
    for (const code of held) setKey(code, false);
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal });
  addEventListener("blur", releaseAll, { signal });
}
