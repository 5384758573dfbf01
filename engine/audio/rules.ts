import type { Game } from "../core/game.ts";
import type { ScriptBase } from "../script/script.ts";
import { Scripts } from "../script/scripts.ts";
import type { Voice } from "./voice.ts";
import type { Voices } from "./voices.ts";

interface RuleState {
  holds: boolean;
  loop?: Voice;
}

/**
 * Returns what checks scripts' sound rules. It asks for them anew each tick, since keeping their closures would make
 * every snapshot inexact.
 */
export function followSoundRules(game: Game, voices: Voices): () => void {
  const scripts = game.use(Scripts);
  const byScript = game.state.track("sound rules", new Map<ScriptBase, RuleState[]>());
  const silence = (states: RuleState[] = [], from = 0): void => {
    for (const { loop } of states.splice(from)) loop?.stop();
  };
  scripts.started.on((script) => {
    if (script.defineSounds && scripts.isAttached(script)) byScript.set(script, []);
  });
  scripts.detached.on((script) => {
    silence(byScript.get(script));
    byScript.delete(script);
  });

  const check = (script: ScriptBase, states: RuleState[]): void => {
    const rules = script.defineSounds?.() ?? [];
    silence(states, rules.length);
    for (const [at, { sound, when, once, ...options }] of rules.entries()) {
      const holds = Boolean(sound && (typeof when === "function" ? when() : when));
      const { holds: held, loop } = states[at] ?? {};
      const hasOtherSound = loop && loop.sound !== game.resources.catalog.find(sound)?.id;
      if (holds && (!held || hasOtherSound)) {
        loop?.stop(options.fade);
        const voice = voices.play(sound, { ...options, loop: !once }, script.entity);
        states[at] = { holds, loop: once ? undefined : voice };
      } else if (!holds) {
        loop?.stop(options.fade);
        if (held !== false) states[at] = { holds };
      } else if (loop) {
        loop.volume = options.volume ?? 1;
        loop.pitch = options.pitch ?? 1;
      }
    }
  };
  return () => {
    for (const [script, states] of byScript) {
      if (scripts.runs(script)) scripts.call(script, () => check(script, states));
      if (!script.enabled || !script.entity.active) silence(states);
    }
  };
}
