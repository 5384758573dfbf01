import { Download, PackageOpen, Redo2, Save, Settings, Undo2 } from "lucide-react";
import { SETTINGS_PATH } from "../../engine/settings.ts";
import { api } from "../state/api.ts";
import { hasUnsavedWork, saveAll, useDocuments } from "../state/documents.ts";
import { redo, undo, useHistory } from "../state/history.ts";
import { notify } from "../state/messages.ts";
import { openAsset } from "../state/open-asset.ts";
import { downloadUnsavedWork } from "../state/rescue.ts";
import { defineCommand } from "../ui/command.ts";
import { ask, showDialog } from "../ui/Dialog.tsx";
import { useTheme } from "../ui/theme.ts";
import { ExportDialog, lastExportChoices } from "./ExportDialog.tsx";

export const saveCommand = defineCommand({
  title: "Save All",
  icon: Save,
  shortcut: "Mod+S",
  worksWhileTyping: true,
  async run() {
    // A field hands over what was typed when it loses focus.
    document.querySelector<HTMLElement>("input:focus, textarea.input:focus")?.blur();
    await saveAll();
    notify("Saved");
  },
});

export const downloadUnsavedCommand = defineCommand({
  title: "Download Unsaved Work",
  icon: Download,
  enabled: hasUnsavedWork,
  run: downloadUnsavedWork,
});

export const undoCommand = defineCommand({
  title: "Undo",
  icon: Undo2,
  shortcut: "Mod+Z",
  enabled: () => useHistory.getState().done.length > 0,
  run: undo,
});

export const redoCommand = defineCommand({
  title: "Redo",
  icon: Redo2,
  shortcut: "Mod+Shift+Z",
  alsoOn: ["Mod+Y"],
  enabled: () => useHistory.getState().undone.length > 0,
  run: redo,
});

export const exportCommand = defineCommand({
  title: "Export…",
  icon: PackageOpen,
  shortcut: "Mod+E",
  async run() {
    const last = await lastExportChoices();
    await showDialog((close) => <ExportDialog last={last} close={close} />);
  },
});

export const settingsCommand = defineCommand({
  title: "Project Settings",
  icon: Settings,
  run: () => openAsset(SETTINGS_PATH),
});

export const themeCommand = defineCommand({
  title: "Light Theme",
  checked: () => useTheme.getState().theme === "light",
  run: () => useTheme.setState(({ theme }) => ({ theme: theme === "light" ? "dark" : "light" })),
});

const MAX_NAMED = 5;

function describeUnsaved(): string {
  const paths = useDocuments.getState().open.flatMap(({ isDirty, path }) => (isDirty ? path : []));
  const more = paths.length > MAX_NAMED ? [`${paths.length - MAX_NAMED} more`] : [];
  return `There are unsaved changes in ${new Intl.ListFormat("en-GB").format([...paths.slice(0, MAX_NAMED), ...more])}.`;
}

export const closeProjectCommand = defineCommand({
  title: "Close Project",
  async run() {
    const answer = hasUnsavedWork() && (await ask("Save before closing?", describeUnsaved(), ["Don't Save", "Save"]));
    if (answer === undefined) return;
    if (answer === "Save") await saveAll();
    await api.closeProject();
    useDocuments.setState({ open: [] });
    location.reload();
  },
});
