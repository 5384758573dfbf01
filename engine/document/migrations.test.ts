import { expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "./migrations.ts";
import { parseVersioned } from "./version.ts";

/** For each format, a file of every version, oldest first. All of them mean the same. */
const ENTITIES = [{ version: 1, entities: { a: { name: "A", components: { transform: { position: [0, 1, 0] } } } } }];
const VERSIONS = { scene: ENTITIES, prefab: ENTITIES };

test.each([...MIGRATIONS])("every version of a .%s file reads as the newest", (extension, migrations) => {
  const files = VERSIONS[extension];
  expect(files).toHaveLength(migrations.length + 1);
  for (const file of files) expect(parseVersioned(`a.${extension}`, JSON.stringify(file))).toEqual(files.at(-1));
});

test("migrations run in order from a file's version, and a newer file is refused", () => {
  MIGRATIONS.set("sample", [({ size }) => ({ width: size }), ({ width }) => ({ width: width * 100 })]);
  onTestFinished(() => void MIGRATIONS.delete("sample"));
  for (const text of ['{ "size": 2 }', '{ "version": 2, "width": 2 }', '{ "version": 3, "width": 200 }']) {
    expect(parseVersioned("a.sample", text)).toEqual({ version: 3, width: 200 });
  }
  expect(() => parseVersioned("a.sample", '{ "version": 4 }')).toThrow("newer Diorama");
});
