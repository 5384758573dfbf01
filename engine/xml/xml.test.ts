import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/shell.mjs";
import { formatProblem, toProblem } from "../core/problem.ts";
import { membersOf } from "../core/values.ts";
import { entityFormatOf } from "../document/format-of.ts";
import { entityFormat } from "../document/formats.ts";
import { sceneXmlFormat } from "./format.ts";
import { TYPES } from "./mapping.ts";

function throughXml(path, text) {
  const format = entityFormatOf(`${path}.xml`);
  return entityFormat.print(format.parse(`${path}.xml`, format.print(entityFormat.parse(path, text))));
}
const read = (xml) => sceneXmlFormat.parse("a.scene.xml", xml);
const entitiesOf = (xml) => Object.fromEntries(read(xml).records);

const templates = join(root, "assets", "templates");
const files = readdirSync(templates, { recursive: true }).filter((path) => /\.(scene|prefab)$/.test(path));

describe("XML", () => {
  test("every template has a scene here", () => {
    expect([...new Set(files.map((path) => path.split(/[\\/]/)[0]))].sort()).toEqual(readdirSync(templates).sort());
  });

  test.each(files)("%s goes to XML and back to the same bytes", (path) => {
    const text = readFileSync(join(templates, path), "utf8");
    expect(throughXml(path, text), "`npm run format` lays out templates as the editor does").toBe(text);
  });

  test("so does any scene, whatever is wrong with its values", () => {
    const text = fc.oneof(
      fc.string({ unit: "binary", maxLength: 4 }),
      fc.constantFrom(
        "",
        "5",
        "1 2",
        "true",
        "json:1",
        "a|b",
        "a, b",
        " x",
        `"'<&`,
        "\n\t\r",
        "{score}",
        "asset:a",
        "light.color",
        "\uffff",
      ),
    );
    const any = fc.oneof(
      text,
      fc.jsonValue({ maxDepth: 2 }),
      fc.record({ asset: text, path: text }),
      fc.record({ entity: text }),
    );
    const some = (members) =>
      fc
        .shuffledSubarray(Object.keys(members))
        .chain((names) =>
          fc
            .tuple(...names.map((name) => members[name]))
            .map((values) => Object.fromEntries(names.map((name, at) => [name, values[at]]))),
        );
    const objectOf = (fields) =>
      some({
        ...Object.fromEntries(Object.entries(fields).map(([name, one]) => [name, storedIn(one)])),
        "odd name": any,
      });
    const storedIn = (field) => {
      const choices = () =>
        Object.keys(field.groups).map((type) =>
          objectOf(membersOf(field, { type })).map((values) => ({ ...values, type })),
        );
      const fitting = {
        list: () => fc.array(storedIn(field.item), { maxLength: 2 }),
        group: () => objectOf(field.fields),
        choice: () => fc.oneof(...choices()),
      }[field.kind];
      return fc.oneof({ weight: 3, arbitrary: fitting?.() ?? fc.constant(field.default) }, any);
    };
    const component = fc.oneof(
      ...[...TYPES, ...Array(9).fill(TYPES.find(({ name }) => name === "rules"))].map(({ name, fields }) =>
        fc.tuple(fc.constant(name), objectOf(fields)),
      ),
      fc.tuple(fc.constantFrom("spin", "entity", "a b"), some({ speed: any, type: any })),
    );
    const ids = fc.constantFrom("a", "b", "c", "a/b", "<d>", "7");
    const source = fc.record({ asset: text });
    const script = some({ id: text, enabled: fc.boolean(), fields: some({ height: any, source: any }) }).chain(
      (entry) => source.map((source) => ({ ...entry, source })),
    );
    const shared = { name: text, tags: fc.array(text), scripts: fc.array(script, { maxLength: 2 }), note: any };
    const record = some({
      ...shared,
      parent: ids,
      order: fc.oneof(text, fc.integer(), fc.constantFrom("a0", "a1")),
      prefab: source,
      components: fc.array(component, { maxLength: 3 }).map(Object.fromEntries),
      overrides: fc.dictionary(ids, some({ ...shared, components: fc.constant({ light: null, camera: {} }) }), {
        maxKeys: 2,
      }),
    });
    fc.assert(
      fc.property(
        fc.dictionary(ids, record, { maxKeys: 4 }),
        some({ comments: any, more: any }),
        (entities, header) => {
          const json = entityFormat.print({ header, records: new Map(Object.entries(entities)) });
          expect(throughXml("a.scene", json)).toBe(json);
        },
      ),
      { seed: 12, numRuns: 300 },
    );
  });

  test("a tree deeper than XML may nest is still translated", () => {
    const records = new Map(Array.from({ length: 450 }, (_, at) => [`e${at}`, at ? { parent: `e${at - 1}` } : {}]));
    const json = entityFormat.print({ header: {}, records });
    expect(throughXml("a.scene", json)).toBe(json);
  });

  const handWritten = `<?xml version="1.0" encoding="UTF-8"?>
<scene>
  <!-- Worth one point. -->
  <entity name="Coin" position="0, 1, 0" tags="loot, shiny">
    <collider><shape type="sphere" trigger="true"/></collider>
    <on type="enter" tag="player">
      <if variable="alive"/>
      <set target="Coin-2" field="text.text" to="5"/>
      <destroy/>
    </on>
    <script source="bob.ts" height="2" next="asset:b.scene"/>
    <entity name="Coin"/>
    <entity/>
  </entity>
</scene>`;

  test("ids, parents and order follow from how it is written", () => {
    const set = { type: "set", target: { entity: "Coin-2" }, field: "text.text", to: "5" };
    expect(entitiesOf(handWritten.replaceAll("\n", "\r\n"))).toEqual({
      Coin: {
        name: "Coin",
        order: "a0",
        tags: ["loot", "shiny"],
        components: {
          transform: { position: [0, 1, 0] },
          collider: { shapes: [{ type: "sphere", trigger: true }] },
          rules: {
            on: [{ type: "enter", tag: "player", if: [{ variable: "alive" }], do: [set, { type: "destroy" }] }],
          },
        },
        scripts: [{ source: { asset: "bob.ts" }, fields: { height: 2, next: { asset: "b.scene" } } }],
      },
      "Coin-2": { name: "Coin", parent: "Coin", order: "a0" },
      entity: { parent: "Coin", order: "a1" },
    });
  });

  test("comments live through JSON", () => {
    const json = entityFormat.print(read(handWritten));
    expect(sceneXmlFormat.print(entityFormat.parse("a.scene", json))).toContain(
      '<!-- Worth one point. -->\n  <entity id="Coin"',
    );
  });

  test.each([
    ['<light colour="#fff"/>', ':3: <light> has no "colour". Did you mean "color"?'],
    ['<light\n\ntype="pont"/>', /:5: "type" must be one of .* Did you mean "point"\?/],
    ['<on type="enter"><destory/></on>', ':3: <on> cannot hold <destory>. Did you mean "destroy"?'],
    ['<on type="entre"/>', ':3: <on> has no type "entre". Did you mean "enter"?'],
    ['<entity postion="1 2 3"/>', 'Did you mean "position"?'],
    ['<entity position="1 2"/>', ':3: "position" must be 3 numbers'],
    ["<entiy><light/></entiy>", ':3: There is no <entiy>. Did you mean "entity"?'],
    ["<light/><light/>", ':3: "light" is given twice'],
    ['<entity id="a"/>', ':3: The id "a" is used twice'],
    ["<text>Hello</text>", ":3: <text> cannot hold text"],
    ["<material uniforms='{\"a\": }'/>", ':3: "uniforms" is not valid JSON'],
    ["<light>", /:[34]: Not valid XML/],
    ["<light range=3/>", ":3: Not valid XML"],
    ["<<<<<<< HEAD", ":3: Merge conflict"],
    [`${"<entity>".repeat(5000)}${"</entity>".repeat(5000)}`, "Nested deeper than 200"],
  ])("fault %# is named with its line", (inside, message) => {
    const attempt = () => {
      try {
        read(`<scene>\n<entity id="a">\n${inside}\n</entity>\n</scene>`);
      } catch (error) {
        throw new Error(formatProblem(toProblem(error, "")));
      }
    };
    expect(attempt).toThrow(message);
  });

  test("entities declared by the file are refused", () => {
    const xml = '<!DOCTYPE scene [<!ENTITY x SYSTEM "note.txt">]><scene><entity name="&x;"/></scene>';
    expect(() => read(xml)).toThrow("DOCTYPE");
    expect(() => read("<!DOCTYPE scene><scene/>")).toThrow("DOCTYPE");
  });
});
