// The one maths module: `Math`, with the same results in every JavaScript engine. The bundler gives it to project code
// under that name. Functions that the language already defines exactly are the native ones.

import { ambient } from "./random.ts";

export { default as acos } from "@stdlib/math-base-special-acos";
export { default as acosh } from "@stdlib/math-base-special-acosh";
export { default as asin } from "@stdlib/math-base-special-asin";
export { default as asinh } from "@stdlib/math-base-special-asinh";
export { default as atan } from "@stdlib/math-base-special-atan";
export { default as atan2 } from "@stdlib/math-base-special-atan2";
export { default as atanh } from "@stdlib/math-base-special-atanh";
export { default as cbrt } from "@stdlib/math-base-special-cbrt";
export { default as cosh } from "@stdlib/math-base-special-cosh";
export { default as exp } from "@stdlib/math-base-special-exp";
export { default as expm1 } from "@stdlib/math-base-special-expm1";
export { default as log } from "@stdlib/math-base-special-ln";
export { default as log1p } from "@stdlib/math-base-special-log1p";
export { default as log2 } from "@stdlib/math-base-special-log2";
export { default as log10 } from "@stdlib/math-base-special-log10";
export { default as pow } from "@stdlib/math-base-special-pow";
export { default as sinh } from "@stdlib/math-base-special-sinh";
export { default as tan } from "@stdlib/math-base-special-tan";
export { default as tanh } from "@stdlib/math-base-special-tanh";
export { cos, sin } from "./trig.ts";

export const { abs, ceil, clz32, floor, fround, imul, max, min, round, sign, sqrt, trunc } = Math;
export const { E, LN10, LN2, LOG10E, LOG2E, PI, SQRT1_2, SQRT2 } = Math;

export function hypot(...sides: number[]): number {
  return Math.sqrt(sides.reduce((sum, side) => sum + side * side, 0));
}

export function random(): number {
  return ambient.random.next();
}
