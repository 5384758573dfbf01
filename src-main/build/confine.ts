import { runInNewContext } from "node:vm";

/** What pages have besides the language, and that leads nowhere. */
const HARMLESS =
  /^(Text(En|De)coder|structuredClone|queueMicrotask|(set|clear)(Timeout|Interval)|performance|crypto|atob|btoa|URL(SearchParams)?|Abort(Controller|Signal)|Event(Target)?|DOMException)$/;

/**
 * Takes from this process, for good, every way in which code from `compileHeadless` could reach files, programs or the
 * network. That code cannot import, so these are the globals, and compiling more code, which might.
 */
export function confine(): void {
  const ofTheLanguage: string[] = runInNewContext("Object.getOwnPropertyNames(globalThis)");
  for (const key of Reflect.ownKeys(globalThis)) {
    const isKept = typeof key === "string" && key !== "eval" && (ofTheLanguage.includes(key) || HARMLESS.test(key));
    if (!isKept) Reflect.deleteProperty(globalThis, key);
  }
  for (const sample of [function* () {}, async () => {}, async function* () {}, () => {}]) {
    const prototype = Object.getPrototypeOf(sample);
    function refuse(): never {
      throw new EvalError("A game cannot make code from text.");
    }
    Object.defineProperty(prototype, "constructor", { value: Object.assign(refuse, { prototype }) });
  }
  globalThis.Function = Function.prototype.constructor as FunctionConstructor;
}
