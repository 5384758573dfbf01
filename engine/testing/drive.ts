// Plays a game from a list of steps and tells how it stands, for callers that cannot hold it themselves.

import { Entity } from "../core/entity.ts";
import type { RecordedEvent } from "../core/outside.ts";
import { type Problem, toProblem } from "../core/problem.ts";
import { notState } from "../core/state.ts";
import { type Plain, storedValues } from "../core/values.ts";
import { Variables } from "../rules/variables.ts";
import { Scripts } from "../script/scripts.ts";
import { type PlayOptions, play } from "./index.ts";
import type { TestGame } from "./test-game.ts";

/** Its parts happen in this order. */
export interface DriveStep {
  release?: string[];
  press?: string[];
  tap?: string;
  click?: number[];
  ticks?: number;
  player?: number;
}

export interface DriveRequest extends PlayOptions {
  steps: DriveStep[];
  /** The ids, names or tags of the entities to tell all about. */
  inspect: string[];
  limit: number;
}

export interface DriveResult {
  tick: number;
  checksum: string;
  variables: Record<string, number>;
  total: number;
  entities: Plain[];
  problems: Problem[];
  events: RecordedEvent[];
}

const MAX_DEPTH = 4;
const MAX_MEMBERS = 50;

function shown(value: unknown, depth = 0): unknown {
  if (value instanceof Entity) return { entity: value.id };
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null)
    return ["function", "symbol"].includes(typeof value) ? undefined : value;
  if ("toJSON" in value && typeof value.toJSON === "function") return value.toJSON();
  if (notState in value || depth > MAX_DEPTH) return undefined;
  const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
  if (isList) return [...value].slice(0, MAX_MEMBERS).map((item) => shown(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value)
      .slice(0, MAX_MEMBERS)
      .map(([key, member]) => [key, shown(member, depth + 1)]),
  );
}

function summaryOf({ id, name, active, transform }: Entity): Plain {
  return { id, name, position: transform.worldPosition.toJSON(), ...(!active && { active }) };
}

function detailsOf(entity: Entity): Plain {
  const { game, transform, tags, parent } = entity;
  const { position, rotation, scale } = transform;
  const components: Plain = { transform: shown({ position, rotation, scale }) };
  for (const { name, fields } of game.components.values()) {
    const row = game.findStore(name)?.rows.get(entity);
    if (row && name !== "transform") components[name] = storedValues(fields, row);
  }
  const { classes = [] } = game.use(Scripts);
  const scripts = [...classes].flatMap(([id, type]) =>
    game
      .use(Scripts)
      .of(entity)
      .filter((script) => script.constructor === type)
      .map(({ entity: _entity, transform: _transform, ...own }) => ({
        source: game.resources.catalog.find(id)?.path,
        state: shown(own),
      })),
  );
  return {
    ...summaryOf(entity),
    parent: parent?.id,
    tags,
    components,
    scripts,
    variables: game.use(Variables).of(entity),
  };
}

async function take(
  run: TestGame,
  { release = [], press = [], tap, click, ticks = 0, player }: DriveStep,
): Promise<void> {
  for (const name of release) run.release(name, player);
  for (const name of press) run.press(name, player);
  if (tap) await run.tap(tap, player);
  if (click) await run.click(click[0], click[1]);
  await run.step(ticks);
}

/** It stops at the first error, and tells how the game stood then. */
export async function drive({ steps, inspect, limit, ...options }: DriveRequest): Promise<DriveResult> {
  const run = await play(options);
  const { game } = run;
  const problems: Problem[] = [];
  game.problems.on((problem) => problems.push(problem));
  try {
    await run.finishReplay();
    for (const step of steps) await take(run, step);
  } catch (error) {
    if (!problems.some(({ severity }) => severity === "error")) problems.push(toProblem(error, ""));
  }
  const all = [...game.world.entities.values()];
  const inspected = new Set(
    all.filter(({ id, name, tags }) => [id, name, ...tags].some((key) => inspect.includes(key))),
  );
  const entities = [...new Set([...inspected, ...all])].slice(0, limit);
  return {
    tick: game.tick,
    checksum: game.checksum(),
    variables: game.use(Variables).of(null),
    total: all.length,
    entities: entities.map((entity) => (inspected.has(entity) ? detailsOf(entity) : summaryOf(entity))),
    problems,
    events: game.outside.recording,
  };
}
