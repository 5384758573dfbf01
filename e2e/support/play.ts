import { expect } from "@playwright/test";

/** The Game panel as a user handles it, and a look at the game in it. */
export class Play {
  frame;

  constructor(readonly editor) {
    this.slider = editor.panel("Game").getByRole("slider", { name: "Tick" });
    // Not by role, so that it can be read behind another tab.
    this.console = editor.page.locator('[data-panel="console"]');
  }

  /** Resolves once the game that `action` starts has drawn. */
  async start(action = () => this.editor.button("Play").click()) {
    const old = this.frame;
    await action();
    if (old) await expect.poll(() => old.isDetached()).toBe(true);
    await expect(this.slider).toBeEnabled();
    this.frame = await (await this.editor.gameFrame.elementHandle()).contentFrame();
  }

  /** `read` gets the running `Game`. */
  game(read) {
    return this.frame.evaluate(`(${read})(diorama.game)`);
  }

  tick() {
    return this.game((game) => game.tick);
  }

  /** Waits for this many more ticks. */
  async run(ticks) {
    await this.frame.waitForFunction((tick) => diorama.game.tick >= tick, (await this.tick()) + ticks);
  }

  /** Returns the tick. */
  async pause() {
    await this.editor.button("Pause").click();
    await expect(this.editor.button("Pause")).toHaveAttribute("aria-pressed", "true");
    return this.tick();
  }

  resume() {
    return this.editor.button("Pause").click();
  }

  async seek(tick) {
    await this.slider.fill(String(tick));
    await expect.poll(() => this.tick(), { intervals: [30] }).toBe(tick);
    await expect(this.editor.panel("Game").locator("[aria-busy=true]")).toBeHidden();
  }

  /** A line of the Console. */
  line(text) {
    return this.console.locator(".console-line", { hasText: text });
  }
}
