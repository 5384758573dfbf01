import { describe, expect, test } from "vitest";
import { discoverUniforms } from "./discover.ts";

const MAIN = "out vec4 color; void main() { color = vec4(1); }";
const discover = (text, others = {}, fragment = ["a.frag"]) =>
  discoverUniforms({ vertex: [], fragment }, (path) => ({ "a.frag": `${text}\n${MAIN}`, ...others })[path]);
const namesIn = (...args) =>
  discover(...args).uniforms.map(({ name, length }) => (length ? `${name}×${length}` : name));
const only = (text) => {
  const { uniforms, problems } = discover(text);
  expect(problems).toEqual([]);
  return uniforms[0];
};

describe("exactly the live uniforms are found", () => {
  test.each([
    ["comments", "// uniform float a;\n/* uniform float b;\nuniform float c; */ uniform float d;", ["d"]],
    ["#if 0", "#if 0\nuniform float a;\n#else\nuniform float b;\n#endif", ["b"]],
    ["conditions", "#define Q 2\n# if Q > 1 && defined(GL_ES)\nuniform int a;\n#elif Q\nuniform int b;\n#endif", ["a"]],
    ["empty branches", "#if 0\nuniform float a;\n#else\n#endif\nuniform float b;", ["b"]],
    ["several to a line", "uniform highp float a, b[2], c; uniform vec2 d;", ["a", "b×2", "c", "d"]],
    ["several lines", "uniform\n  vec3 a,\n  b;", ["a", "b"]],
    ["a size on the type", "uniform float[3] a, b;", ["a×3", "b×3"]],
    ["sizes by macro", "#define N 2\n#define M (N * 2 + 1)\nuniform float a[N], b[M];", ["a×2", "b×5"]],
    ["sizes by constant", "const int N = 3, M = N + 1;\nuniform vec2 a[M << 1];", ["a×8"]],
    ["a macro that declares", "#define KNOB(n) uniform float n;\nKNOB(a)", ["a"]],
    ["a continued line", "#define N \\\n 4\nuniform float a[N];", ["a×4"]],
    ["other directives", "#version 300 es\n#pragma optimize(on)\n#extension X : warn\nuniform float a;", ["a"]],
    ["the engine's", "uniform mat4 modelMatrix, own; uniform float time; uniform mat3 normalMatrix;", ["own"]],
    ["engine includes", "#include <diorama/pbr>\n#include <diorama/scene>", []],
    [
      "structs",
      "struct In { float a[2]; };\nstruct Out {\n In inner; mediump vec2 b, c; };\nuniform Out s[2];",
      [0, 1].flatMap((at) => [`s[${at}].inner.a×2`, `s[${at}].b`, `s[${at}].c`]),
    ],
    ["a struct in place", "uniform struct Fog { float density; } fog;", ["fog.density"]],
  ])("%s", (_name, text, names) => {
    expect(namesIn(text)).toEqual(names);
    expect(namesIn(text.replaceAll("\n", "\r\n"))).toEqual(names);
  });

  test("includes count once, where they are live", () => {
    const files = { "lib/a.glsl": '#include "../b.glsl"\nuniform float a;', "b.glsl": "uniform float b;" };
    expect(namesIn('#include "lib/a.glsl"\n#include "b.glsl"', files)).toEqual(["b", "a"]);
    expect(namesIn('#if 0\n#include "lib/a.glsl"\n#endif\n#include "b.glsl"', files)).toEqual(["b"]);
  });

  test("two objects share a uniform, and the one with hints describes it", () => {
    const both = (other) => discover("uniform float a;", { "b.frag": other }, ["a.frag", "b.frag"]).uniforms;
    expect(both("uniform float a; // @default(2)")).toEqual([{ name: "a", type: "float", default: 2 }]);
    expect(() => both("\nuniform vec2 a;")).toThrow(expect.objectContaining({ path: "b.frag", line: 2 }));
  });

  test.each(["uniform float a[0];", "uniform float a[99999];", "uniform Block { float a; };", "uniform int time;"])(
    "%s is refused on its line",
    (text) => expect(() => discover(`\n${text}`)).toThrow(expect.objectContaining({ path: "a.frag", line: 2 })),
  );
});

describe("hints", () => {
  test.each([
    [
      "float a; // @range(0, 10, 0.1) @default(2) How fast.",
      { range: { min: 0, max: 10, step: 0.1 }, default: 2, help: "How fast." },
    ],
    ["float a; // @range(1, 5)", { default: 1 }],
    ["vec3 a; // @color @default(#3fa9f5)", { color: true, default: "#3fa9f5" }],
    ["vec4 a; // @color @default(vec4(1.0, 0, 0, 0.5))", { default: "#ff000080" }],
    ["int a; // @enum(Off, Soft light, Hard = 5) @default(Soft light)", { default: 1 }],
    [
      "int a; // @enum(Low = 2, High)",
      {
        default: 2,
        options: [
          { label: "Low", value: 2 },
          { label: "High", value: 3 },
        ],
      },
    ],
    ["bvec2 a; // @default(true, false) @group(Look) @hidden", { default: [true, false], group: "Look", hidden: true }],
    ["uvec2 a; // @default(3u)", { default: [3, 3] }],
    ["mat2x3 a;", { default: [1, 0, 0, 0, 1, 0] }],
    ["float a[3]; // @default(1, 2, 3)", { default: [1, 2, 3] }],
    [
      "vec2 a[2]; // @default(vec2(1, 2), vec2(3))",
      {
        default: [
          [1, 2],
          [3, 3],
        ],
      },
    ],
    ["sampler2D a; // @default(normal)", { default: null, blank: "normal", raw: true }],
    ["float a; // Ask me@example.org", { help: "Ask me@example.org" }],
  ])("uniform %s", (text, expected) => expect(only(`uniform ${text}`)).toMatchObject(expected));

  test("a struct's members have their own hints, and its group", () => {
    const uniform = only("struct Fog {\n float density; // @default(0.5)\n};\nuniform Fog fog; // @group(Air)");
    expect(uniform).toEqual({ name: "fog.density", type: "float", default: 0.5, group: "Air" });
  });

  test.each([
    "float a; // @rnage(0, 1)",
    "float a; // @range(1, 0)",
    "float a; // @range(0, 1",
    "bool a; // @range(0, 1)",
    "float a; // @color",
    "int a; // @default(1.5)",
    "uint a; // @default(-1)",
    "vec3 a; // @default(1, 2)",
    "float a; // @range(0, 1) @default(2)",
    "vec2 a; // @enum(A, B)",
    "int a; // @enum(A, B) @default(C)",
    "float a; // @group()",
  ])("uniform %s is a warning on its line, and keeps its control", (text) => {
    const { uniforms, problems } = discover('#include "b.glsl"', { "b.glsl": `\n\nuniform ${text}` });
    expect(problems).toEqual([{ severity: "warning", path: "b.glsl", line: 3, message: expect.any(String) }]);
    expect(uniforms).toHaveLength(1);
  });
});
