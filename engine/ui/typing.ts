import type { OpenPage } from "../player/page.ts";
import type { TextEvent } from "./hooks.ts";
import type { UiService } from "./ui.ts";

/** These work the UI. The rest edit the text, as Space does too. */
const UI_KEYS = /^(Enter|NumpadEnter|Escape|Tab|ArrowUp|ArrowDown|Shift|Space)/;

/**
 * Keeps an unseen `<input>` over the focused text box. The browser then supplies editing keys, the clipboard, input
 * methods and a phone's keyboard, and the game gets the resulting text as a recorded event.
 */
export function connectTyping(ui: UiService, page: OpenPage): void {
  const { canvas, signal } = page;
  const { game } = ui;
  const input = document.createElement("input");
  // At 16 px or more, a phone does not zoom in on it.
  input.style.cssText = "position:fixed;opacity:0;pointer-events:none;font-size:16px;border:0;padding:0";
  input.autocomplete = "off";
  let sent = "";
  /** A key may move the focus, and what is typed before that is known must not land in the next box. */
  let mayHaveMoved = false;
  const current = (): TextEvent => ["text", input.value, input.selectionStart ?? 0, input.selectionEnd ?? 0];
  const sendText = (): void => {
    if (!input.isConnected || mayHaveMoved || sent === `${current()}`) return;
    sent = `${current()}`;
    game.outside.send(current());
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!UI_KEYS.test(event.code) || event.isComposing) return;
    if (event.code !== "Space") event.preventDefault();
    sendText();
    if (/^(Tab|Arrow)/.test(event.code)) mayHaveMoved = true;
    if (!event.repeat) game.outside.send(["key", event.code, true]);
  };
  input.addEventListener("keydown", onKey, { signal });
  // Otherwise Tab would also carry the browser's focus out of the game.
  const keepTab = (event: KeyboardEvent): unknown =>
    event.code === "Tab" && ui.controls().length > 0 && event.preventDefault();
  addEventListener("keydown", keepTab, { signal });
  // A phone opens its keyboard only from within a gesture.
  canvas.addEventListener("click", () => input.isConnected && input.focus(), { signal });

  /** What the box held when it was last looked at, so that a change by a script is told from typing. */
  let seen: { entity: unknown; text: string } | undefined;
  let seenTick = 0;
  const follow = (): void => {
    if (game.tick !== seenTick) mayHaveMoved = false;
    seenTick = game.tick;
    const box = ui.boxes.of(ui.focused);
    if (!box?.textBox || !box.text) {
      seen = undefined;
      input.remove();
      return;
    }
    const { entity, text, rect } = box;
    const isNew = seen?.entity !== entity;
    if (isNew || (seen?.text !== text.text && input.value !== text.text && sent === `${current()}`)) {
      input.value = text.text;
      sent = `${current()}`;
    }
    seen = { entity, text: text.text };
    if (!isNew) return;
    const corner = canvas.getBoundingClientRect();
    const { x, y, scale } = page.frame;
    input.style.left = `${corner.x + (x + rect.x * scale) / devicePixelRatio}px`;
    input.style.top = `${corner.y + (y + rect.y * scale) / devicePixelRatio}px`;
    input.maxLength = box.textBox.maxLength;
    input.ariaLabel = box.textBox.placeholder || entity.name;
    canvas.after(input);
    input.focus({ preventScroll: true });
  };
  const stops = [game.outside.polling.on(sendText), game.tasks.add({ name: "Typing", phase: "Render", run: follow })];
  signal.addEventListener("abort", () => {
    for (const stop of stops) stop();
    input.remove();
  });
}
