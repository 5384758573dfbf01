import type { Entity } from "../core/entity.ts";
import { Game } from "../core/game.ts";
import type { ScriptBase } from "./script.ts";

/** Whatever leads to a game. In a script it is `this`. */
export type Caller = Game | { readonly game: Game };

export function gameOf(caller: Caller): Game {
  return caller instanceof Game ? caller : caller.game;
}

/** What a timer or tween belongs to. It waits while its owner is switched off, and ends with it. */
export type Owner = ScriptBase | Entity;

export type Handler<Args extends unknown[] = []> = (...args: Args) => void;

/** A method is kept by name, which is plain state and finds the new code after a reload. A closure stays as it is. */
export type KeptHandler = string | Handler<never[]>;

export function keepHandler(owner: Owner, handler: Handler<never[]>): KeptHandler {
  if (typeof handler !== "function") throw new Error("Pass a function, as in this.explode, without calling it.");
  return Reflect.get(owner, handler.name) === handler ? handler.name : handler;
}

export function callHandler(owner: Owner, handler: KeptHandler, args: readonly unknown[] = []): void {
  Reflect.apply(typeof handler === "string" ? Reflect.get(owner, handler) : handler, owner, args);
}
