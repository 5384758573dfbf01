import { create } from "zustand";

export type Theme = "dark" | "light";

/** The page's tokens have already changed when a subscriber is told. */
export const useTheme = create<{ theme: Theme }>(() => ({ theme: "dark" }));

const tokens = new Map<string, string>();

useTheme.subscribe(({ theme }) => {
  document.documentElement.dataset.theme = theme;
  tokens.clear();
});

/** The current value of a token such as `--accent`, for what CSS does not draw. */
export function themeToken(name: string): string {
  const value = tokens.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(name);
  tokens.set(name, value);
  return value;
}
