// The scenes and prefabs that are open. One of them is the one that the Hierarchy and the Scene view show.

import { create } from "zustand";
import type { EntityRecord } from "../../engine/document/entity-record.ts";
import { isPrefabPath, libraryChanged } from "./assets.ts";
import { confirmClose } from "./close-document.ts";
import { documentChanged, isEntityDocument, releaseDocument } from "./documents.ts";
import { stepTaken } from "./history.ts";
import type { RecordDocument } from "./record-document.ts";
import { showScene, useScene } from "./scene.ts";

type Tab = RecordDocument<EntityRecord>;

export const useSceneTabs = create<{ tabs: readonly Tab[] }>(() => ({ tabs: [] }));

/** In the order in which they were last shown. */
const recent = new Set<Tab>();

function addTab(document: Tab): void {
  const { tabs } = useSceneTabs.getState();
  if (!tabs.includes(document)) useSceneTabs.setState({ tabs: [...tabs, document] });
}

function removeTab(document: Tab): void {
  const tabs = useSceneTabs.getState().tabs.filter((tab) => tab !== document);
  recent.delete(document);
  useSceneTabs.setState({ tabs });
  if (useScene.getState().scene?.document === document) showScene([...recent].at(-1) ?? tabs.at(-1));
  releaseDocument(document);
}

export async function closeTab(document: Tab): Promise<void> {
  if (await confirmClose(document)) removeTab(document);
}

/** What Play starts: the scene last shown, since a prefab cannot be played. */
export function lastScenePath(): string | undefined {
  return [...recent].findLast(({ path }) => !isPrefabPath(path))?.path;
}

useScene.subscribe(({ scene }, before) => {
  if (!scene || scene === before.scene) return;
  recent.delete(scene.document);
  recent.add(scene.document);
  addTab(scene.document);
});

// Unsaved work is never out of sight, as it would be in a prefab that an override was applied to.
documentChanged.on((document) => {
  if (isEntityDocument(document) && document.isDirty) addTab(document);
});

// Nor is an undo.
stepTaken.on(({ changes }) => {
  const documents = [...changes.keys()].filter(isEntityDocument);
  const shown = useScene.getState().scene?.document;
  if (documents.length > 0 && !documents.includes(shown as Tab)) showScene(documents.at(-1));
});

libraryChanged.on(({ removedPaths }) => {
  for (const tab of useSceneTabs.getState().tabs) if (removedPaths.includes(tab.path) && !tab.isDirty) removeTab(tab);
});
