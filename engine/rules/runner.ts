import { playSound } from "../audio/play.ts";
import type { Entity } from "../core/entity.ts";
import { changeScene } from "../scene/change-scene.ts";
import { spawn } from "../scene/spawn.ts";
import { emit } from "../script/events.ts";
import { ticksIn } from "../script/jobs.ts";
import { Script } from "../script/script.ts";
import { after } from "../script/timers.ts";
import type { Action, Comparison, Rule } from "./fields.ts";
import { getVariable, setVariable } from "./variables.ts";
import { writeField } from "./write-field.ts";

const HOLDS: Record<Comparison, (a: number, b: number) => boolean> = {
  atLeast: (a, b) => a >= b,
  atMost: (a, b) => a <= b,
  equal: (a, b) => a === b,
  notEqual: (a, b) => a !== b,
  above: (a, b) => a > b,
  below: (a, b) => a < b,
};

/** Carries out one entity's rules. It is a script, so it gets the same hooks, timers and error handling as any. */
export class RuleRunner extends Script() {
  rules: readonly Rule[] = [];
  private age = 0;
  /** By rule, what a variable's rule last saw: the value, or whether its comparison held. */
  private seen: (number | boolean)[] | undefined = undefined;

  override start(): void {
    this.fireAll((rule) => rule.type === "start");
  }

  override update(): void {
    this.age++;
    // Only now, so that "lives at most 0" does not fire before some start rule has given out the lives.
    this.seen ??= [];
    this.watchVariables();
    for (const rule of this.rules) {
      if (rule.type === "timer") {
        const period = Math.max(1, ticksIn(rule.seconds));
        if (rule.repeat ? this.age % period === 0 : this.age === period) this.fire(rule);
      } else if (rule.type === "input" && this.input[rule.is](rule.action, rule.player)) this.fire(rule);
    }
  }

  override onEnter(other: Entity): void {
    this.touch("enter", other);
  }

  override onExit(other: Entity): void {
    this.touch("exit", other);
  }

  hear(name: string): void {
    this.fireAll((rule) => rule.type === "event" && rule.name === name);
  }

  watchVariables(): void {
    const { rules, seen } = this;
    for (let at = 0; seen && at < rules.length; at++) {
      const rule = rules[at];
      if (rule.type !== "variable") continue;
      const value = getVariable(this, rule.name);
      const now = rule.is === "changed" ? value : HOLDS[rule.is](value, rule.value);
      if (now === seen[at]) continue;
      seen[at] = now;
      if (now !== false) this.fire(rule);
    }
  }

  private touch(type: "enter" | "exit", other: Entity): void {
    this.fireAll((rule) => rule.type === type && (!rule.tag || other.tags.includes(rule.tag)), other);
  }

  private fireAll(matches: (rule: Rule) => boolean, other?: Entity): void {
    // Conditions are judged before any acts, so that two rules can flip a switch back and forth.
    for (const rule of this.rules.filter((rule) => matches(rule) && this.allows(rule))) this.run(rule.do, other);
  }

  private fire(rule: Rule): void {
    if (this.allows(rule)) this.run(rule.do);
  }

  private allows(rule: Rule): boolean {
    return rule.if.every(({ variable, is, value }) => HOLDS[is](getVariable(this, variable), value));
  }

  private run(actions: readonly Action[], other?: Entity): void {
    for (const [at, action] of actions.entries()) {
      // Off while its entity lives, it has failed. Destroying its entity does not cut a list short.
      if (!this.enabled && this.entity.alive) return;
      if (action.type === "wait") {
        after(this, action.seconds, this.run, actions.slice(at + 1), other);
        return;
      }
      this.act(action, other);
    }
  }

  private act(action: Exclude<Action, { type: "wait" }>, other?: Entity): void {
    const { entity } = this;
    if (action.type === "change") {
      const base = action.how === "add" ? getVariable(this, action.variable) : 0;
      setVariable(this, action.variable, base + action.value);
    } else if (action.type === "play") playSound(this, action.sound, { volume: action.volume });
    else if (action.type === "send") emit(this, { name: action.event });
    else if (action.type === "load") changeScene(this, action.scene);
    else {
      if (action.other && !other) throw new Error('Only an "enter" or "exit" rule has an other entity to act on.');
      const target = action.other ? other : action.target === null ? entity : action.target;
      if (action.type === "spawn" && (target?.alive || target === entity)) {
        spawn(this, action.prefab, { position: target.transform.worldPosition.add(action.offset) });
      } else if (action.type === "destroy") target?.destroy();
      else if (action.type !== "spawn" && target?.alive) writeField(entity, target, action);
    }
  }
}
