export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

export function lerp(from: number, to: number, amount: number): number {
  return from + (to - from) * amount;
}
