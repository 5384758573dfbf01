import * as monaco from "monaco-editor/editor";
import { themeToken, useTheme } from "../../ui/theme.ts";

/** For each kind of token, its colour in the dark theme and in the light one. */
const COLORS = {
  comment: ["8790a2", "646d7e"],
  annotation: ["d9a8ff", "8a3ac4"],
  keyword: ["8fa9ff", "3557d4"],
  type: ["6fd3c3", "0b7568"],
  function: ["f2cf87", "855c00"],
  number: ["f4a27c", "b0450f"],
  string: ["a9d98a", "33761a"],
};

/** Monaco takes only the long forms, and the build shortens the tokens. */
const color = (token: string): string => themeToken(token).replace(/^#(\w)(\w)(\w)(\w?)$/, "#$1$1$2$2$3$3$4$4");

function applyTheme(): void {
  const isDark = useTheme.getState().theme === "dark";
  monaco.editor.defineTheme("diorama", {
    base: isDark ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(COLORS).map(([token, pair]) => ({ token, foreground: pair[isDark ? 0 : 1] })),
    colors: {
      "editor.background": color("--panel"),
      "editor.foreground": color("--text"),
      "editor.lineHighlightBackground": color("--hover"),
      "editor.lineHighlightBorder": "#00000000",
      "editorWidget.background": color("--raised"),
      "editorWidget.border": color("--line"),
      "editorSuggestWidget.selectedBackground": color("--selected"),
      "editorSuggestWidget.selectedForeground": color("--text"),
      focusBorder: color("--accent"),
    },
  });
  monaco.editor.setTheme("diorama");
}

export function followTheme(): void {
  applyTheme();
  useTheme.subscribe(applyTheme);
}
