import type { ComponentType } from "react";
import type { AssetKind } from "../../../engine/core/assets.ts";

/** What the Inspector shows for one selected asset of a kind, between its preview and its import settings. */
export const ASSET_SECTIONS: Partial<Record<AssetKind, ComponentType<{ path: string }>>> = {};
