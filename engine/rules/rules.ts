import { defineComponent } from "../core/component.ts";
import type { Entity } from "../core/entity.ts";
import type { Feature } from "../core/game.ts";
import { Events } from "../script/events.ts";
import { scriptOf } from "../script/find.ts";
import { Scripts } from "../script/scripts.ts";
import { type Rule, rulesFields } from "./fields.ts";
import { RuleRunner } from "./runner.ts";
import { Variables } from "./variables.ts";

function topicsOf(rules: readonly Rule[]): string[] {
  return rules.flatMap((rule) =>
    rule.type === "event" || rule.type === "variable" ? `${rule.type} ${rule.name}` : [],
  );
}

/** Gives each entity with rules a runner, and tells it of the events and variables that it waits for. */
const runRules: Feature = (game) => {
  const scripts = game.use(Scripts);
  const store = game.store(Rules);
  const waiting = game.state.track("rules", new Map<string, Set<RuleRunner>>());
  const forget = (runner: RuleRunner): void => {
    for (const topic of topicsOf(runner.rules)) waiting.get(topic)?.delete(runner);
  };
  const give = (runner: RuleRunner, rules: readonly Rule[]): void => {
    forget(runner);
    runner.rules = rules;
    for (const topic of topicsOf(rules)) waiting.set(topic, (waiting.get(topic) ?? new Set()).add(runner));
  };
  store.changed.on((entity) => {
    const row = store.rows.get(entity);
    const runner = scriptOf(entity, RuleRunner);
    if (row && entity.alive) give(runner ?? scripts.attach(entity, RuleRunner, {}, Rules.name), row.on);
    else if (runner) scripts.remove(runner);
  });
  scripts.detached.on((script) => script instanceof RuleRunner && forget(script));

  const tell = (topic: string, only: Entity | null | undefined, call: (runner: RuleRunner) => void): void => {
    for (const runner of only ? [scriptOf(only, RuleRunner)] : [...(waiting.get(topic) ?? [])]) {
      if (runner?.enabled && runner.entity.active) scripts.call(runner, () => call(runner));
    }
  };
  game.use(Events).emitted.on((name, _data, to) => tell(`event ${name}`, to, (runner) => runner.hear(name)));
  game.use(Variables).changed.on((name, owner) => tell(`variable ${name}`, owner, (runner) => runner.watchVariables()));
};

export const Rules = defineComponent("rules", rulesFields, {
  help: "When this happens, do that: behaviour with no script.",
  feature: runRules,
});
