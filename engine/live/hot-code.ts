import { hasPrivateMembers, whyInexact } from "../core/exactness.ts";
import type { Game, Snapshot } from "../core/game.ts";
import { ambient } from "../core/random.ts";
import { type Plain, runningValues } from "../core/values.ts";
import { ScriptBase } from "../script/script.ts";
import { type ScriptClass, Scripts } from "../script/scripts.ts";
import type { ProjectCode, Variable } from "./project-code.ts";

function* objectsIn({ parts }: Snapshot): Generator<object> {
  for (const copies of parts.values()) {
    if (copies instanceof Map) for (const key of copies.keys()) if (typeof key === "object" && key) yield key;
  }
}

/** The class that `Script({…})` made for `type`. */
function baseOf(type: object | null): object | undefined {
  const parent = type && Object.getPrototypeOf(type);
  return parent === ScriptBase ? (type as object) : parent ? baseOf(parent) : undefined;
}

/** Runs the property initialisers of a script's class again on the script itself, so that arrow functions get it. */
function initialiseAgain(script: ScriptBase): void {
  const type = script.constructor as ScriptClass;
  const base = baseOf(type);
  if (!base) return;
  // What a base constructor returns becomes `this`.
  Object.setPrototypeOf(base, function giveScript(): ScriptBase {
    return script;
  });
  try {
    new type(script.entity, {});
  } finally {
    Object.setPrototypeOf(base, ScriptBase);
  }
}

/** The code that a game runs, and the means to put other code under the same state. */
export class HotCode {
  readonly #game: Game;
  readonly #state: { variables: Plain; failed: Set<ScriptBase> };
  #code: ProjectCode;
  readonly #plainFunctions: Set<unknown>;
  #hasSwapped = false;

  constructor(game: Game, code: ProjectCode) {
    this.#game = game;
    this.#code = code;
    this.#plainFunctions = new Set(code.plainFunctions);
    // An export cannot see module variables, and must get the same checksums.
    this.#state = game.state.track("modules", { variables: code.values, failed: new Set() }, { hashed: false });
    game.use(Scripts).failed.on((script) => this.#state.failed.add(script));
  }

  get code(): ProjectCode {
    return this.#code;
  }

  /** How many scripts an error has switched off. */
  get failures(): number {
    return this.#state.failed.size;
  }

  isExact(snapshot: Snapshot): boolean {
    return !this.#code.hiddenModule && !whyInexact(snapshot, this.#plainFunctions);
  }

  /** `code` is what ran when the snapshot was taken. */
  restore(snapshot: Snapshot, code: ProjectCode): void {
    if (this.#hasSwapped) this.#adopt(code, snapshot);
    this.#game.restore(snapshot);
  }

  /** What would be lost by keeping the state under `next`. */
  obstacleTo(next: ProjectCode): string | undefined {
    const shapes = ({ game }: ProjectCode): string =>
      JSON.stringify(game.components.map(({ name, fields }) => [name, fields]));
    if (shapes(next) !== shapes(this.#code)) return "A component's fields changed";
    for (const [key, { module }] of this.#variablesWithFeatures()) {
      if (next.variables.get(key)?.module.hash !== module.hash) return `${module.path} has a running feature`;
    }
    for (const object of objectsIn(this.#game.snapshot())) {
      const type = next.classLike(Object.getPrototypeOf(object));
      if (type && (hasPrivateMembers(type) || hasPrivateMembers(object.constructor))) {
        return `${type.name} has #private members`;
      }
    }
    return undefined;
  }

  swap(next: ProjectCode): void {
    const game = this.#game;
    const old = this.#code;
    const withFeatures = new Map(this.#variablesWithFeatures());
    for (const [key, variable] of next.variables) {
      const was = old.variables.get(key);
      // A variable keeps its value unless its first value was edited. A feature is known by its function, so it stays.
      const isKept = was?.initial === variable.initial && variable.functions.length === 0;
      if (isKept || withFeatures.has(key)) next.values[key] = old.values[key];
    }
    for (const member of next.plainFunctions) this.#plainFunctions.add(member);
    this.#state.variables = next.values;
    this.#forwardInstanceOf(old);
    const scripts = game.use(Scripts);
    const oldFields = new Map(scripts.attached.map((script) => [script, (script.constructor as ScriptClass).fields]));
    const snapshot = game.snapshot();
    this.#adopt(next, snapshot);
    this.#hasSwapped = true;
    this.#addNewProperties(oldFields, snapshot);
    for (const script of this.#state.failed) script.enabled ||= scripts.isAttached(script);
    this.#state.failed.clear();
    for (const feature of next.game.features) game.use(feature);
  }

  #variablesWithFeatures(): [string, Variable][] {
    const installed = new Set<unknown>(this.#game.features);
    const { variables, values } = this.#code;
    return [...variables].filter(
      ([key]) => installed.has(values[key]) || installed.has((values[key] as Plain | undefined)?.feature),
    );
  }

  #adopt(code: ProjectCode, snapshot: Snapshot): void {
    this.#code = code;
    for (const object of objectsIn(snapshot)) {
      const type = code.classLike(Object.getPrototypeOf(object));
      if (type) Reflect.setPrototypeOf(object, type.prototype);
    }
    const scripts = this.#game.use(Scripts);
    scripts.classes = new Map(Object.entries(code.game.scripts));
    scripts.revision++;
  }

  /** A sequence that is under way goes on in the old code, and still has to recognise scripts. */
  #forwardInstanceOf(old: ProjectCode): void {
    const present = (type: { prototype: object }): object | undefined =>
      this.#code.classLike(type.prototype)?.prototype;
    function hasInstance(this: { prototype: object }, value: object): boolean {
      return [this.prototype, present(this)].some((own) => own && Object.prototype.isPrototypeOf.call(own, value));
    }
    for (const type of old.classes) Reflect.defineProperty(type, Symbol.hasInstance, { value: hasInstance });
  }

  /** Gives scripts the fields, properties and arrow functions that the new code declares. */
  #addNewProperties(oldFields: Map<ScriptBase, ScriptClass["fields"]>, snapshot: Snapshot): void {
    const game = this.#game;
    const additions = new Map<ScriptBase, Plain>();
    ambient.random = game.random;
    for (const [script, was] of oldFields) {
      const before: Plain = { ...script };
      const { fields } = script.constructor as ScriptClass;
      const defaults = Object.entries(runningValues(fields)).filter(
        ([name]) => !(name in before) || was[name]?.kind !== fields[name].kind || was[name].default === before[name],
      );
      Object.assign(script, Object.fromEntries(defaults));
      try {
        initialiseAgain(script);
      } catch (error) {
        game.use(Scripts).report(script, error);
      }
      const fresh = Object.entries(script).filter(([name, value]) => !(name in before) || typeof value === "function");
      additions.set(script, Object.fromEntries([...defaults, ...fresh]));
    }
    // Undoes all else that the initialisers did.
    game.restore(snapshot);
    for (const [script, added] of additions) Object.assign(script, added);
  }
}
