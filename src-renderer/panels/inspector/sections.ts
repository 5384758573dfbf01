import type { ComponentType } from "react";
import { AnimatorSection } from "../animation/AnimatorSection.tsx";
import { MorphSection } from "../animation/MorphSection.tsx";
import { MaterialSection } from "../material/MaterialSection.tsx";
import { PostSection, SkyboxSection } from "../material/ScreenSections.tsx";
import { SpriteSection } from "../sheet/sections.tsx";
import { TilemapSection } from "../tiles/TilesPanel.tsx";
import { PHYSICS_WARNINGS } from "./physics-warnings.ts";
import type { SectionProps } from "./section-props.ts";
import { BASIC_WARNINGS, type WarningRule } from "./warning-rules.ts";

/** What a component shows below its fields, by its name, while one entity is selected. */
export const CUSTOM_SECTIONS: Readonly<Record<string, ComponentType<SectionProps>>> = {
  animator: AnimatorSection,
  morph: MorphSection,
  material: MaterialSection,
  sprite: SpriteSection,
  tilemap: TilemapSection,
  post: PostSection,
  skybox: SkyboxSection,
};

/** Each rule is made with `warnsOf`. */
export const WARNINGS: readonly WarningRule[] = [...BASIC_WARNINGS, ...PHYSICS_WARNINGS];
