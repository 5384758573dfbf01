import type { ComponentType } from "react";
import { MaterialSection } from "../material/MaterialSection.tsx";
import { PostSection, SkyboxSection } from "../material/ScreenSections.tsx";
import type { SectionProps } from "./section-props.ts";

/** What a component shows below its fields, by its name. */
export const CUSTOM_SECTIONS: Readonly<Record<string, ComponentType<SectionProps>>> = {
  material: MaterialSection,
  post: PostSection,
  skybox: SkyboxSection,
};
