// Sine and cosine from additions and multiplications alone, which round alike everywhere. They are ours because every
// moving transform needs both at once, and because right angles given in degrees must come out exact.

export const RADIANS_PER_DEGREE: number = Math.PI / 180;

// π/2 in three parts. The first two end in zero bits, so multiplying them by a whole number is exact.
const QUARTER_HIGH = 1.5707963267341256;
const QUARTER_MIDDLE = 6.077100506303966e-11;
const QUARTER_LOW = 2.0222662487959506e-21;

/** The Taylor series, which reaches full precision within ±π/4. */
function sineNearZero(x: number): number {
  const s = x * x;
  const tail = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800 + s * (-1 / 1307674368000)));
  return x + x * s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * tail)));
}

function cosineNearZero(x: number): number {
  const s = x * x;
  const tail = -1 / 3628800 + s * (1 / 479001600 + s * (-1 / 87178291200 + s * (1 / 20922789888000)));
  return 1 + s * (-1 / 2 + s * (1 / 24 + s * (-1 / 720 + s * (1 / 40320 + s * tail))));
}

function shiftedSine(radians: number, shift: number): number {
  const x = Math.abs(radians) < 1e15 ? radians : radians % (2 * Math.PI);
  const quarters = Math.floor(x * (2 / Math.PI) + 0.5);
  const rest = x - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
  const quadrant = (quarters | 0) + shift;
  return (quadrant & 1 ? cosineNearZero(rest) : sineNearZero(rest)) * (1 - (quadrant & 2));
}

export function sin(radians: number): number {
  return shiftedSine(radians, 0);
}

export function cos(radians: number): number {
  return shiftedSine(radians, 1);
}

/** Replaces the angle in degrees at `pair[at]` with its sine, and puts its cosine after it. Allocates nothing. */
export function sinCosDegrees(pair: Float64Array, at: number): void {
  const degrees = pair[at];
  const quarters = Math.floor(degrees * (1 / 90) + 0.5);
  const rest = (degrees - quarters * 90) * RADIANS_PER_DEGREE;
  const odd = quarters & 1;
  pair[at + odd] = sineNearZero(rest) * (1 - ((quarters + odd) & 2));
  pair[at + 1 - odd] = cosineNearZero(rest) * (1 - (quarters & 2));
}
