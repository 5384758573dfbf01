import type { ComponentType } from "react";
import type { AssetKind } from "../../../engine/core/assets.ts";
import { MaterialRows } from "../material/MaterialRows.tsx";
import { ModelRows } from "../model/ModelRows.tsx";
import { FighterRows } from "../moves/MoveInspector.tsx";
import { ProgramEditor } from "../program/ProgramEditor.tsx";
import { SliceButton } from "../sheet/sections.tsx";

/** What the Inspector shows for one selected asset of a kind, between its preview and its import settings. */
export const ASSET_SECTIONS: Partial<Record<AssetKind, ComponentType<{ path: string }>>> = {
  model: ModelRows,
  clip: ModelRows,
  fighter: FighterRows,
  image: SliceButton,
  material: MaterialRows,
  program: ProgramEditor,
};
