import fc from "fast-check";
import { expect, test } from "vitest";
import { changeBetween } from "./contents.ts";
import { entityFormat } from "./formats.ts";
import { joinPieces, patchEntities } from "./patch.ts";

const record = fc.constantFrom({}, { name: 'é"\n  }' }, { components: { a: { b: { c: [1, 2] } } } });
const entities = fc.dictionary(fc.constantFrom(..."abcde", 'q"', "ü"), record, { minKeys: 1 });
const contentsOf = (given) => ({ header: { version: 1, more: { key: {} } }, records: new Map(Object.entries(given)) });

function patched(text, before, after) {
  const pieces = patchEntities(text, contentsOf(after), changeBetween(contentsOf(before), contentsOf(after)));
  return pieces && joinPieces(text, pieces);
}

test("patching a file that the editor wrote gives what printing does", () => {
  fc.assert(
    fc.property(entities, entities, (before, after) => {
      expect(patched(entityFormat.print(contentsOf(before)), before, after)).toBe(
        entityFormat.print(contentsOf(after)),
      );
    }),
    { seed: 4, numRuns: 500 },
  );
});

test("a file laid out in any other way is patched rightly or not at all", () => {
  const breaks = fc.array(fc.tuple(fc.nat(60), fc.constantFrom(" ", "\n", "\n  ", "\n    ")), { maxLength: 3 });
  fc.assert(
    fc.property(entities, entities, breaks, (before, after, changed) => {
      const spacing = new Map(changed);
      let line = 0;
      const tidy = JSON.stringify({ version: 1, entities: before, more: { key: {} } }, null, 2);
      const text = patched(
        tidy.replace(/\n */g, (indent) => spacing.get(line++) ?? indent),
        before,
        after,
      );
      if (text || changed.length === 0) expect(JSON.parse(text)).toEqual({ ...JSON.parse(tidy), entities: after });
    }),
    { seed: 4, numRuns: 3000 },
  );
});
