import { expect, test } from "vitest";
import { compact } from "./programs-plugin.ts";

test("a comment in a built-in program does not swallow the lines that are joined to it", () => {
  const stage = { code: "// Alone.\nfloat a = 1.0; // After.\n#define B 2 // Too.\nvoid main() {}", spans: [] };
  const { fragment } = compact({ vertex: stage, fragment: stage, uniforms: [] });
  expect(fragment.code).toBe("float a=1.0;\n#define B 2\nvoid main(){}");
});
