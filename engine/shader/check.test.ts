import { expect, test } from "vitest";
import { toProblem } from "../core/problem.ts";
import { checkFile, checkProgram } from "./check.ts";
import { link, locate } from "./link.ts";

const main = (body = "") => `out vec4 color;\nvoid main() {\n${body}\ncolor = vec4(1); }`;

function faultOf(files, objects = { vertex: [], fragment: ["a.frag"] }) {
  try {
    checkProgram(objects, (path) => files[path]);
  } catch (error) {
    const { path, line, message } = toProblem(error, "");
    return `${path}:${line} ${message}`;
  }
}

test.each([
  [/^a.frag:4 Syntax/, { "a.frag": `#include "b.glsl"\n${main("float x = ;")}`, "b.glsl": "\n\n\n" }],
  [/^b.glsl:3 Syntax/, { "a.frag": `#include "b.glsl"\n${main()}`, "b.glsl": "/* a\r\nb */\r\nfloat f( {" }],
  [/^a.frag:4 glow is not declared/, { "a.frag": `#include <diorama/pbr>\n${main("float x = glow;")}` }],
  [/Add "uniform float time;"/, { "a.frag": main("float x = time;") }],
  [/Add "#include <diorama\/noise>"/, { "a.frag": main("valueNoise(vec2(0));") }],
  [/GLSL ES 3.00 has texture/, { "a.frag": `uniform sampler2D s;\n${main("texture2D(s, vec2(0));")}` }],
  [/^a.frag:3 missing is not declared/, { "a.frag": main("missing();") }],
  [/^a.frag:2 .*b.glsl does not exist/, { "a.frag": `\n#include "b.glsl"\n${main()}` }],
  [/^c:1 .*a.frag → b → c → b/, { "a.frag": '#include "b"', b: '#include "c"', c: '#include "b"' }],
  [/^a.frag:1 .*outside the assets/, { "a.frag": '#include "../b"' }],
  [/^a.frag:2 This comment has no end/, { "a.frag": "\n/* a" }],
  [/^a.frag:2 #defin A .* no directive/, { "a.frag": `\n#defin A\n${main()}` }],
  [/no main function/, { "a.frag": "float f() { return 1.0; }" }],
  [/^a.frag:4 vWave .* no such output/, { "a.frag": `in float vWave;\n${main("float x = vWave;")}` }],
  [/^a.frag:4 vUv .* as a vec2/, { "a.frag": `in vec3 vUv;\n${main("vec3 x = vUv;")}` }],
])("%s", (expected, files) => expect(faultOf(files)).toMatch(expected));

test("valid code passes, however it is written", () => {
  const text = `#version 300 es
precision mediump float;
#include <diorama/surface>
#include <diorama/pbr>
#define TWICE(x) ((x) * 2.0)
#define REAL float
struct Hit { REAL t, u[2]; vec3 at; } best, worst;
const vec2[2] CORNERS = vec2[2](vec2(0), vec2(1e-3, .5));
layout(location = 0) out highp vec4 color;
float f(float);
float f(const in float x) { return TWICE(x); }
void main(void) {
  Hit hit = Hit(1.0, float[2](0., 0.), vec3(0)), other = hit;
  for (int i = 0, n = CORNERS.length(); i < n; ++i) { switch (i) { case 0: break; default: hit.t += f(1.0); } }
  uint bits = 0xFFu;
  do bits >>= 1; while (bits > 0u);
  Light light = lightAt(0, vPosition, surfaceNormal());
  color = vec4(light.color * other.at * gl_FragCoord.x, worst.t);
}`;
  expect(faultOf({ "a.frag": text })).toBeUndefined();
  const toy = "void mainImage(out vec4 O, vec2 U) { O = texture(iChannel0, U / iResolution.xy + iMouse.xy) * iTime; }";
  expect(faultOf({ "a.frag": toy })).toBeUndefined();
});

test.each([
  ["#define e 2.7\n#define r(p,a) p=cos(a)*p+sin(a)*vec2(p.y,-p.x)", "r(O.xz, 2.e+1*e);"],
  ["#define L(i,n) for(int i=0;i<n;i++)", "L(j,3)L(k,\n2)O.x+=float(j*k);"],
  ["#if 0\n#error no\n#odd\nit's prose\n#endif", ""],
  ["float f() { return 1.; };", "float buffer = f(), shared = buffer;"],
  ["", "\n#if HW_PERFORMANCE\nif (U.x > 0.) {\n#else\n{\n#endif\n}"],
])("terse Shadertoy code passes: %j %j", (head, body) => {
  expect(faultOf({ "a.frag": `${head}\nvoid mainImage(out vec4 O, vec2 U) {${body}}` })).toBeUndefined();
});

test("a long function is judged like a short one", () => {
  const lines = "if (color.x > 0.) color.y = 1.; else do color.z++; while (color.z < 1.);\n".repeat(30);
  expect(faultOf({ "a.frag": main(lines) })).toBeUndefined();
  expect(faultOf({ "a.frag": main(`${lines}float x = ;\n${lines}`) })).toMatch(
    /^a.frag:33 Syntax error: unexpected ";"/,
  );
  expect(faultOf({ "a.frag": main(lines).slice(0, -1) })).toMatch(/end of file/);
});

test("a lone include is checked as declarations or as statements", () => {
  expect(() => checkFile("a.glsl", () => "color *= 2.0;")).not.toThrow();
  expect(() => checkFile("a.glsl", () => "float f() {\nreturn 1.0 +; }")).toThrow(expect.objectContaining({ line: 2 }));
});

test("includes that multiply are refused quickly", () => {
  const twice = (path) => `#if A\n#include "${+path + 1}"\n#else\n#include "${+path + 1}"\n#endif`;
  expect(() => checkFile("0", (path) => (+path < 30 ? twice(path) : ""))).toThrow(/longer than/);
});

test("each linked line leads back to its file and line", () => {
  const files = {
    "a.frag": `uniform float time, k;\n#include "c.glsl"\nfloat a3;\n${main("f();")}`,
    "b.frag": "uniform float\nk;\nfloat b3; void f() {}",
    "c.glsl": "\n\nfloat c3;",
  };
  const { fragment } = link({ vertex: [], fragment: ["a.frag", "b.frag"] }, (path) => files[path]);
  const lines = fragment.code.split("#line 1\n")[1].split("\n");
  const lineOf = (word) => lines.findIndex((line) => line.includes(word)) + 1;
  expect(["a3", "b3", "c3"].map((word) => locate(fragment, lineOf(word)))).toEqual(
    Object.keys(files).map((path) => ({ path, line: 3 })),
  );
  expect(lineOf("b3")).toBeLessThan(lineOf("a3"));
});
