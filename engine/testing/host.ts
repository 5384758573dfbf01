import type { Build } from "../replay/open-game.ts";

/** Node's strict `assert`, as far as a project without Node's types needs to know it. */
export interface Assert {
  (value: unknown, message?: string): void;
  ok(value: unknown, message?: string): void;
  equal<Value>(actual: Value, expected: Value, message?: string): void;
  notEqual<Value>(actual: Value, other: Value, message?: string): void;
  deepEqual(actual: unknown, expected: unknown, message?: string): void;
  notDeepEqual(actual: unknown, other: unknown, message?: string): void;
  match(text: string, pattern: RegExp, message?: string): void;
  throws(run: () => unknown, pattern: RegExp): void;
  rejects(work: Promise<unknown>, pattern: RegExp): Promise<void>;
}

export type TestBody = () => void | Promise<void>;

/** What `diorama test` lends to the code that it has bundled. */
export interface TestHost {
  build: Build;
  assert: Assert;
  /** What the project has logged in this test. */
  logs: readonly string[];
  addTest(name: string, body: TestBody): void;
}

let current: TestHost | undefined;

export function setHost(host: TestHost): void {
  current = host;
}

export function host(): TestHost {
  if (!current) throw new Error('"diorama/testing" works only in a NAME.test.ts file that `diorama test` runs.');
  return current;
}
