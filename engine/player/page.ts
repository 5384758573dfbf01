import type { Feature } from "../core/game.ts";
import { Signal } from "../core/signal.ts";
import type { ScreenFrame } from "../render/screen-frame.ts";

/** What a player offers to the features that reach outside the simulation. */
export interface OpenPage {
  readonly canvas: HTMLCanvasElement;
  /** Where the picture lies in the canvas. It is the same object until that changes. */
  readonly frame: Readonly<ScreenFrame>;
  /** Aborts when the player stops. */
  readonly signal: AbortSignal;
  /** Whether the clock is stopped from outside, as it is while stepping or rewinding. */
  readonly paused: boolean;
}

/** Lets an optional feature bring its own browser side, so that the player imports none of them. */
export class PageService {
  readonly #opened = new Signal<[OpenPage]>();
  #page: OpenPage | undefined;

  /** Calls `connect` now or when a player starts. In a game with no screen it never does. */
  whenOpen(connect: (page: OpenPage) => void): void {
    if (this.#page && !this.#page.signal.aborted) connect(this.#page);
    this.#opened.on(connect);
  }

  open(page: OpenPage): void {
    this.#page = page;
    this.#opened.emit(page);
  }
}

export const Page: Feature<PageService> = () => new PageService();
