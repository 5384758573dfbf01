import { parse } from "@shaderfrog/glsl-parser/index.js";
import { expect, test } from "vitest";
import { Outline } from "./outline.ts";
import { probeAt } from "./probe.ts";
import { splitLines } from "./source.ts";

const HEAD = `struct Hit { vec3 at; float t[2]; };
uniform float level; uniform mat3 turn;
out vec4 color;
`;

/** `|` marks the cursor. */
function placeIn(marked, path) {
  const before = marked.slice(0, marked.indexOf("|")).split("\n");
  return { path, line: before.length, column: before.at(-1).length + 1 };
}

function probe(body, path = "a.frag") {
  const files = { "a.frag": `${HEAD}void main() {}`, [path]: (HEAD + body).replace("|", "") };
  const objects = { vertex: path === "a.vert" ? [path] : [], fragment: ["a.frag"] };
  return probeAt(objects, (wanted) => files[wanted], placeIn(HEAD + body, path));
}

test.each([
  ["void main() { vec2 |a = vec2(1), b; a *= 2.0; }", "vec2 a", "b; @ a *="],
  ["void main() { int a; if (true) |a = 1; else a = 2; }", "int a", "{ a = 1; @ } else"],
  ["void main() { for (int |i = 0; i < 2; i++) color.x++; }", "int i", "i++) { @ color.x++; }"],
  ["void main() { bool a; if (false) {} else if (|a) discard; }", "bool a", "else { @ if (a) discard; }"],
  ["float f(float x) { return |x * 2.0; } void main() {}", "float x", "{ @ return x * 2.0; }"],
  ["float f(uvec3 |x) { return 1.0; } void main() {}", "uvec3 x", "x) { @ return"],
  ["void main() { Hit h[2]; color.xy = h[1].at.|zy; }", "vec2 h[1].at.zy", "zy; @ }"],
  ["void main() { Hit h; color.x = h.|t[1]; }", "float h.t[1]", "t[1]; @ }"],
  ["void main() { color.xyz = |turn[0]; }", "vec3 turn[0]", "turn[0]; @ }"],
  ["void main() { float a; { ivec2 a; switch (1) { case 1: |a++; } } }", "ivec2 a", "case 1: { a++; @ }"],
])("%s", (body, expected, where) => {
  const { type, text, stages } = probe(body);
  expect(`${type} ${text}`).toBe(expected);
  const own = stages.fragment.code.split("#line 1\n")[1].split("#undef")[0];
  expect(own.replace(/dioramaProbed = [^;]*; dioramaReached = 1.0;/, "@").replace(/\s+/g, " ")).toContain(where);
  expect(() => parse(own, { quiet: true })).not.toThrow();
});

test("a global is read after main, and a vertex stage's value is passed on", () => {
  expect(probe("in vec2 |vUv; void main() {}").stages.fragment.code).toMatch(/userMain\(\); dioramaProbed = vec4\(vUv/);
  expect(probe("void main() { float |a; }", "a.vert").stages.vertex.code).toContain("dioramaValue = dioramaProbed");
});

test.each([
  "void |main() {}",
  "void main() { |turn; }",
  "void main() { Hit |h; }",
  "void main() {} // |level",
  "void main() { |nothing; }",
])("nothing is probed in %s", (body) => expect(probe(body)).toBeUndefined());

test("half-typed code still has its names, scopes and calls", () => {
  const text = `${HEAD}void other() { float hidden; }\nvoid main() { Hit h; for (int i = 0;;) {} mix(h.at, vec3(1, 2), `;
  const outline = new Outline(splitLines("a", text));
  const names = outline.visibleAt(text.length - 1).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["h", "level", "other", "smoothstep"]));
  expect(names.filter((name) => ["hidden", "i", "at"].includes(name))).toEqual([]);
  expect(outline.callAt(text.length)).toEqual({ name: "mix", argument: 2 });
  for (let end = 0; end < text.length; end++) new Outline(splitLines("a", text.slice(0, end))).visibleAt(end);
});
