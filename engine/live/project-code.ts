// One evaluation of a project's scripts. A Play build shows each module's variables, which lets them be rewound, and
// carried into new code.

import { ambient, Random } from "../core/random.ts";
import { State } from "../core/state.ts";
import type { Plain } from "../core/values.ts";
import type { GameCode } from "../player/manifest.ts";

export interface ExposedModule {
  path: string;
  /** Of its source. */
  hash: string;
  /** A getter and a setter for each top-level name. An npm package has none. */
  variables?: Plain;
  /** Those that a call initialised, so that their functions may be closures over hidden state. */
  made?: readonly string[];
}

/** Runs the project's modules afresh. */
export type CodeSource = (expose: (module: ExposedModule) => void) => GameCode;

export type AnyClass = abstract new (...values: never[]) => object;

export interface Variable {
  module: ExposedModule;
  /** A hash of its first value. */
  initial: string;
  /** Those that its first value holds. */
  functions: readonly unknown[];
}

/** What each class is called in any version of the code, by its prototype. */
const classKeys = new WeakMap<object, string[]>();

function isClass(value: unknown): value is AnyClass {
  return typeof value === "function" && Object.getOwnPropertyDescriptor(value, "prototype")?.writable === false;
}

function describeValue(value: unknown): Omit<Variable, "module"> {
  const state = new State();
  state.track("value", [] as unknown[]).push(value);
  const copies = state.snapshot().get("value") as Map<object, object>;
  const members = [...copies.values()].flatMap((copy): unknown[] =>
    ArrayBuffer.isView(copy)
      ? []
      : copy instanceof Map || copy instanceof Set
        ? [...copy.values()]
        : Object.values(copy),
  );
  return { initial: state.checksum(), functions: members.filter((member) => typeof member === "function") };
}

export class ProjectCode {
  readonly game: GameCode;
  /** Every module variable and static member, live, by `path:name`. */
  readonly values: Plain = {};
  readonly variables = new Map<string, Variable>();
  /** Functions that close over nothing but module variables. */
  readonly plainFunctions = new Set<unknown>();
  /** A module whose state is out of reach. */
  hiddenModule: string | undefined;
  readonly #classes = new Map<string, AnyClass>();

  constructor(readonly source: CodeSource) {
    const modules: ExposedModule[] = [];
    // As in a page that has just opened.
    ambient.random = new Random(0);
    this.game = source((module) => modules.push(module));
    // By asset id first, which outlasts renaming the class or its file.
    for (const [id, type] of Object.entries(this.game.scripts)) if (isClass(type)) this.#addClass(id, type);
    const closures: unknown[] = [];
    for (const module of modules) {
      if (!module.variables) this.hiddenModule ??= module.path;
      for (const [name, value] of Object.entries(module.variables ?? {})) {
        const key = `${module.path}:${name}`;
        const { functions } = this.#addVariable(key, module, module.variables as Plain, name);
        if (module.made?.includes(name)) closures.push(...functions);
        if (!isClass(value)) continue;
        this.#addClass(key, value);
        for (const member of Object.keys(value)) this.#addVariable(`${key}.${member}`, module, value, member);
      }
    }
    for (const closure of closures) this.plainFunctions.delete(closure);
  }

  get classes(): Iterable<AnyClass> {
    return this.#classes.values();
  }

  /** This version of the class whose prototype, in any version, is given. */
  classLike(prototype: object | null): AnyClass | undefined {
    const keys = prototype ? classKeys.get(prototype) : undefined;
    return keys?.map((key) => this.#classes.get(key)).find(Boolean);
  }

  #addClass(key: string, type: AnyClass): void {
    this.#classes.set(key, type);
    classKeys.set(type.prototype, [...(classKeys.get(type.prototype) ?? []), key]);
  }

  #addVariable(key: string, module: ExposedModule, owner: object, name: string): Variable {
    Object.defineProperty(this.values, key, {
      enumerable: true,
      get: () => Reflect.get(owner, name),
      set: (value) => Reflect.set(owner, name, value),
    });
    const variable = { module, ...describeValue(Reflect.get(owner, name)) };
    this.variables.set(key, variable);
    for (const member of variable.functions) this.plainFunctions.add(member);
    return variable;
  }
}
