import { pow } from "./math.ts";
import type { Quad } from "./vector.ts";

/** The red, green, blue and alpha of `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, each from 0 to 1, still in sRGB. */
export function parseColor(color: string): Quad {
  const digits = color.length <= 5 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1);
  const channel = (at: number): number => Number.parseInt(digits.slice(at, at + 2) || "ff", 16) / 255;
  return [channel(0), channel(2), channel(4), channel(6)];
}

/** Takes three or four sRGB channels from 0 to 1. */
export function formatColor(channels: readonly number[]): string {
  const byte = (channel: number): number => Math.round(Math.min(1, Math.max(0, channel)) * 255);
  return `#${channels.map((channel) => byte(channel).toString(16).padStart(2, "0")).join("")}`;
}

export function linearToSrgb(channel: number): number {
  return channel <= 0.0031308 ? channel * 12.92 : 1.055 * pow(channel, 1 / 2.4) - 0.055;
}
