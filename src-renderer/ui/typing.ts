export const TEXT_BOXES = 'input:not([type="checkbox"]), textarea, .monaco-editor';

export function isTypingIn(element: Element | null): boolean {
  return Boolean(element?.closest(TEXT_BOXES));
}
