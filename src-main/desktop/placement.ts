import { type BrowserWindow, type Rectangle, screen } from "electron";
import { z } from "zod";
import { readPreference, writePreference } from "../project/preferences.ts";

const PREFERENCE = "window";
const whole = z.number().int();
const stored = z.object({ x: whole, y: whole, width: whole, height: whole, isMaximized: z.boolean() });

/** Where the last window was. Its position is left out if no screen is there now. */
export async function lastPlacement(): Promise<Partial<Rectangle> & { isMaximized?: boolean }> {
  const { data } = stored.safeParse(await readPreference(PREFERENCE));
  const { workArea } = data ? screen.getDisplayMatching(data) : screen.getPrimaryDisplay();
  const size = {
    width: Math.min(data?.width ?? 1440, workArea.width),
    height: Math.min(data?.height ?? 900, workArea.height),
  };
  if (!data) return size;
  const [x, y] = [data.x + size.width / 2 - workArea.x, data.y + size.height / 2 - workArea.y];
  const isOnScreen = x > 0 && x < workArea.width && y > 0 && y < workArea.height;
  return isOnScreen ? { ...data, ...size } : { ...size, isMaximized: data.isMaximized };
}

export function rememberPlacement(window: BrowserWindow): Promise<void> {
  return writePreference(PREFERENCE, { ...window.getNormalBounds(), isMaximized: window.isMaximized() });
}
