/** What only the desktop app can do. In a browser tab there is none, and the page uses dialogs of its own. */
export interface Host {
  /** These resolve to undefined when the user cancels. */
  chooseFolder(title: string, start?: string): Promise<string | undefined>;
  chooseFileToSave(title: string, start: string): Promise<string | undefined>;
}
