import type { Game } from "../core/game.ts";
import type { Stop } from "../core/signal.ts";
import type { ScriptBase } from "../script/script.ts";
import { Scripts } from "../script/scripts.ts";

type Method = (...values: unknown[]) => unknown;

/** Passes calls of a method through `around`, until stopped. The method keeps its name, by which the engine knows it. */
export function wrapMethod<Self>(
  owner: object,
  name: string,
  around: (call: () => unknown, self: Self) => unknown,
): Stop {
  const own = Object.getOwnPropertyDescriptor(owner, name);
  const method: Method = Reflect.get(owner, name);
  function wrapper(this: Self, ...values: unknown[]): unknown {
    return around(() => method.apply(this, values), this);
  }
  Reflect.set(owner, name, Object.defineProperty(wrapper, "name", { value: method.name }));
  return () => (own ? Reflect.defineProperty(owner, name, own) : Reflect.deleteProperty(owner, name));
}

/** Wraps the chosen methods of every script class. `around` gets the path of the script's file. */
export function wrapHooks(
  game: Game,
  isChosen: RegExp,
  around: (call: () => unknown, path: string, script: ScriptBase) => unknown,
): Stop {
  const stops: Stop[] = [];
  for (const [id, { prototype }] of game.use(Scripts).classes ?? []) {
    const path = game.resources.catalog.find(id)?.path ?? id;
    const names = new Set<string>();
    for (let level = prototype; level; level = Object.getPrototypeOf(level)) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
        if (typeof value === "function" && isChosen.test(name)) names.add(name);
      }
    }
    for (const name of names)
      stops.push(wrapMethod<ScriptBase>(prototype, name, (call, self) => around(call, path, self)));
  }
  return () => {
    for (const stop of stops.splice(0).reverse()) stop();
  };
}
