import type { Game } from "../core/game.ts";
import type { OpenPage } from "../player/page.ts";
import type { ScreenFrame } from "../render/screen-frame.ts";
import { type DeviceEvent, MOUSE_BUTTONS } from "./hooks.ts";
import { Input } from "./input.ts";

/** These would scroll the page, or the page that embeds it. */
const SCROLL_KEYS = /^(Space|Arrow|Page|Home|End)/;
/** The bit of `PointerEvent.buttons` for each of `MOUSE_BUTTONS`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];

/** Sends a page's keyboard, pointers and size to a game until the page closes. */
export function listenToDevices(game: Game, page: OpenPage): void {
  const { canvas, signal } = page;
  const input = game.use(Input);
  /** The latest move of each pointer. A mouse can report a thousand a second, and a recording needs one a tick. */
  const moves = new Map<number, DeviceEvent & ["pointer", ...unknown[]]>();
  const lastSeen = new Map<number, PointerEvent>();
  const flushMoves = (): void => {
    if (moves.size === 0) return;
    for (const move of moves.values()) game.outside.send(move);
    moves.clear();
  };
  const send = (...event: DeviceEvent): void => {
    flushMoves();
    game.outside.send(event);
  };
  const listen = <Type extends keyof WindowEventMap>(
    target: EventTarget,
    types: Type[],
    listener: (event: WindowEventMap[Type]) => void,
  ): void => {
    for (const type of types) target.addEventListener(type, listener as EventListener, { signal, passive: false });
  };

  listen(window, ["keydown", "keyup"], (event) => {
    const isDown = event.type === "keydown";
    if (isDown && (event.target as Element).matches?.("input,textarea,select")) return;
    if (SCROLL_KEYS.test(event.code)) event.preventDefault();
    // macOS reports no release for keys that were let go while Command was down.
    if (!isDown && event.key === "Meta") send("blur");
    else if (!event.repeat) send("key", event.code, isDown);
  });
  listen(window, ["blur"], () => send("blur"));
  listen(canvas, ["pointerdown", "pointermove", "pointerup", "pointercancel"], (event) => {
    const id = event.pointerType === "touch" ? event.pointerId + 1 : 0;
    const isCancelled = event.type === "pointercancel";
    const last = lastSeen.get(id) ?? event;
    const [, , , , dx = 0, dy = 0] = moves.get(id) ?? [];
    const isLocked = document.pointerLockElement === canvas;
    const { offsetX, offsetY } = isCancelled ? last : event;
    const { x, y, scale } = page.frame;
    const ratio = devicePixelRatio / scale;
    const byX = isLocked ? event.movementX : (offsetX - last.offsetX) * ratio;
    const byY = isLocked ? event.movementY : (offsetY - last.offsetY) * ratio;
    moves.set(id, ["pointer", id, offsetX * ratio - x / scale, offsetY * ratio - y / scale, dx + byX, dy + byY]);
    if (id && !event.buttons) lastSeen.delete(id);
    else lastSeen.set(id, event);
    // A second mouse button comes as a move, so each event's `button` is read, whatever its type.
    const button = isCancelled ? 0 : event.button;
    if (MOUSE_BUTTONS[button]) send("button", id, MOUSE_BUTTONS[button], (event.buttons & BUTTON_BITS[button]) > 0);
    if (event.type !== "pointerdown" || isLocked) return;
    canvas.setPointerCapture(event.pointerId);
    if (input.lockPointer) lock();
  });
  listen(canvas, ["wheel"], (event) => {
    event.preventDefault();
    if (event.deltaY) send("wheel", event.deltaY);
  });
  listen(canvas, ["contextmenu"], (event) => event.preventDefault());
  document.addEventListener("pointerlockchange", () => send("lock", document.pointerLockElement === canvas), {
    signal,
  });

  // A browser may refuse. The next click asks again.
  const lock = (): unknown => canvas.requestPointerLock?.()?.catch(() => {});
  let wantedLock = false;
  let sentFrame: ScreenFrame | undefined;
  const stops = [
    game.outside.polling.on(() => {
      flushMoves();
      const { frame } = page;
      const { width, height, scale } = frame;
      if (frame !== sentFrame) send("view", Math.round(width / scale), Math.round(height / scale), height);
      sentFrame = frame;
      if (wantedLock !== input.lockPointer) wantedLock ? document.exitPointerLock?.() : lock();
      wantedLock = input.lockPointer;
    }),
    // What was held at the restored tick is not held now.
    game.restored.on(() => {
      if (sentFrame) send("blur");
      sentFrame = undefined;
    }),
  ];
  signal.addEventListener("abort", () => {
    for (const stop of stops) stop();
  });
}
