/**
 * For `onCloseAutoFocus`. A closed popup gives the focus back on a timer, and on a busy machine the user may be typing
 * somewhere else by then.
 */
export function keepNewFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault();
}
