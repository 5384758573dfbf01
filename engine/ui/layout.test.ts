import { expect, test } from "vitest";
import { makeGame } from "../../test-support/games.mjs";
import { ANCHORS } from "../canvas/anchors.ts";
import { encodeWidths } from "../canvas/text/widths.ts";
import { wrapText } from "../canvas/text/wrap.ts";
import { Ui, UiElement, UiText } from "../index.ts";

function screen(elements, { size = [800, 600], ...options } = {}) {
  const entities = Object.fromEntries(
    Object.entries(elements).map(([id, { parent, ...components }], at) => [
      id,
      { parent, order: `a${at.toString(36)}`, components },
    ]),
  );
  const game = makeGame({ entities, ...options });
  game.outside.send(["view", ...size]);
  game.step();
  const rect = (id) => Object.values(game.use(Ui).rectOf(game.world.byId(id)));
  return { game, rect };
}

test.each([[[800, 600]], [[333, 1001]]])("each anchor joins the same point of element and screen at %j", (size) => {
  const { rect } = screen(Object.fromEntries(ANCHORS.map((anchor) => [anchor, { ui: { anchor, size: [40, 20] } }])), {
    size,
  });
  const [xs, ys] = [size[0] - 40, size[1] - 20].map((room) => [0, room / 2, room]);
  expect(ANCHORS.map(rect)).toEqual(ys.flatMap((y) => xs.map((x) => [x, y, 40, 20])));
});

test("top-right and (-20, 20) puts the corner at (780, 20), and follows a resize", () => {
  const { game, rect } = screen({ a: { ui: { anchor: "top-right", position: [-20, 20], size: [100, 50] } } });
  expect(rect("a")).toEqual([680, 20, 100, 50]);
  game.outside.send(["view", 400, 300]);
  game.step();
  expect(rect("a")).toEqual([280, 20, 100, 50]);
});

test("a column fits its children, and closes up when one is switched off or moved", () => {
  const { game, rect } = screen({
    column: { ui: { anchor: "top-left", padding: [10, 5] }, layout: { gap: 4 } },
    a: { parent: "column", ui: { size: [100, 20] } },
    b: { parent: "column", ui: { size: [50, 30] } },
    c: { parent: "column", ui: { size: [10, 10], stretch: "width" } },
  });
  expect(["column", "a", "b", "c"].map(rect)).toEqual([
    [0, 0, 120, 78],
    [10, 5, 100, 20],
    [35, 29, 50, 30],
    [10, 63, 100, 10],
  ]);
  game.world.byId("b").enabled = false;
  expect(rect("c")).toEqual([10, 29, 100, 10]);
  game.world.byId("a").setParent(game.world.byId("column"));
  expect(rect("c")).toEqual([10, 5, 100, 10]);
});

test("a row shares spare room among stretched children, or wraps", () => {
  const cell = (parent, stretch) => ({ parent, ui: { size: [100, 20], stretch } });
  const { rect } = screen({
    bar: { ui: { anchor: "top-left", stretch: "width" }, layout: { direction: "row", gap: 0 } },
    fixed: cell("bar"),
    wide: cell("bar", "width"),
    grid: {
      ui: { anchor: "bottom-left", size: [250, 0] },
      layout: { direction: "row", wrap: true, gap: 10, align: "top-left" },
    },
    a: cell("grid"),
    b: cell("grid"),
    c: cell("grid"),
  });
  expect(rect("wide")).toEqual([100, 0, 700, 20]);
  expect(["grid", "b", "c"].map(rect)).toEqual([
    [0, 550, 250, 50],
    [110, 550, 100, 20],
    [0, 580, 100, 20],
  ]);
});

test("text sizes its element from the font's widths, and wraps in a set width", () => {
  const { game, rect } = screen(
    { a: { ui: { anchor: "top-left" }, text: { text: "aaa bbb ccc", size: 20, font: { asset: "mono.ttf" } } } },
    { assets: { "mono.ttf": { kind: "font", data: { widths: encodeWidths(() => 0.5) } } } },
  );
  expect(rect("a")).toEqual([0, 0, 110, 25]);
  game.world.byId("a").get(UiElement).size.x = 70;
  expect(rect("a")).toEqual([0, 0, 70, 50]);
  game.world.byId("a").get(UiText).text = "a\nb\nc";
  expect(rect("a")).toEqual([0, 0, 70, 75]);
});

test("scale works around the centre, and takes children along", () => {
  const { rect } = screen({
    a: { ui: { size: [100, 100], scale: 2 } },
    b: { parent: "a", ui: { anchor: "top-left", size: [10, 10] } },
  });
  expect([rect("a"), rect("b")]).toEqual([
    [300, 200, 200, 200],
    [300, 200, 20, 20],
  ]);
});

test.each([
  ["one two three", ["one two", "three"]],
  ["well-known fact", ["well-", "known", "fact"]],
  ["a\r\n\r\nb", ["a", "", "b"]],
  ["unbreakable", ["unbreak", "able"]],
  ["あいうえおかき。く", ["あいうえおか", "き。く"]],
  ["abcdefe\u0301g", ["abcdef", "e\u0301g"]],
])("wraps %j", (text, lines) => {
  expect(wrapText(text, 7, (line) => line.length)).toEqual(lines);
});
