// Sine and cosine from additions and multiplications alone, which round alike everywhere. They are ours because every
// moving transform needs both at once, and because right angles given in degrees must come out exact. An angle is split
// into a whole number of steps, which a table covers, and a rest so small that three terms reach full precision.

export const RADIANS_PER_DEGREE: number = Math.PI / 180;

const STEPS = 256;
const QUARTER = 64;
const TURN = 2 * Math.PI;
const STEPS_PER_RADIAN = STEPS / TURN;
/** So large that a sum with it has no fraction. */
const ROUNDER = 6755399441055744;
// One step in radians, in three parts. The first two end in zero bits, so multiplying them by a whole number is exact.
const STEP_HIGH = 1.5707963705062866 / QUARTER;
const STEP_MIDDLE = -4.371138828673793e-8 / QUARTER;
const STEP_LOW = -1.7151244994428829e-15 / QUARTER;

/** By the Taylor series: of the sine up to an eighth of a turn, and of the cosine from there to a quarter. */
function sineOfSteps(steps: number): number {
  const inHalf = steps % (2 * QUARTER);
  const inQuarter = Math.min(inHalf, 2 * QUARTER - inHalf);
  const isSine = inQuarter <= QUARTER / 2;
  const x = ((isSine ? inQuarter : QUARTER - inQuarter) * TURN) / STEPS;
  let sum = 1;
  for (let power = isSine ? 21 : 20; power > 1; power -= 2) sum = 1 - (sum * x * x) / (power * (power - 1));
  return (isSine ? sum * x : sum) * (steps % STEPS > 2 * QUARTER ? -1 : 1);
}

/** A turn and a quarter, so that the cosines follow on. */
const SINES = /* @__PURE__ */ Float64Array.from({ length: STEPS + QUARTER }, (_, steps) => sineOfSteps(steps));

/** Of an angle with this sine and cosine, and a small rest more. */
function sineOfSum(sine: number, cosine: number, rest: number): number {
  const square = rest * rest;
  const restSine = rest + rest * square * (-1 / 6 + square * (1 / 120));
  const restCosineLessOne = square * (-1 / 2 + square * (1 / 24 + square * (-1 / 720)));
  return sine + (sine * restCosineLessOne + cosine * restSine);
}

function shiftedSine(radians: number, shift: number): number {
  const x = radians * radians < 1e24 ? radians : radians % TURN;
  const steps = x * STEPS_PER_RADIAN + ROUNDER - ROUNDER;
  const rest = x - steps * STEP_HIGH - steps * STEP_MIDDLE - steps * STEP_LOW;
  const step = ((steps | 0) + shift) & (STEPS - 1);
  return sineOfSum(SINES[step], SINES[step + QUARTER], rest);
}

export function sin(radians: number): number {
  return shiftedSine(radians, 0);
}

export function cos(radians: number): number {
  return shiftedSine(radians, QUARTER);
}

/** Writes the sine of `angles[from]` at `pair[at]`, and its cosine after it. Allocates nothing. */
export function sinCosDegrees(angles: ArrayLike<number>, from: number, pair: Float64Array, at: number): void {
  const degrees = angles[from];
  const steps = degrees * (STEPS / 360) + ROUNDER - ROUNDER;
  const rest = (degrees - steps * (360 / STEPS)) * RADIANS_PER_DEGREE;
  const sine = SINES[steps & (STEPS - 1)];
  const cosine = SINES[(steps & (STEPS - 1)) + QUARTER];
  pair[at] = sineOfSum(sine, cosine, rest);
  pair[at + 1] = sineOfSum(cosine, -sine, rest);
}
