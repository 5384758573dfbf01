import {
  AppWindow,
  AudioLines,
  BatteryMedium,
  Blend,
  Bone,
  Box,
  Boxes,
  CircleDashed,
  Clapperboard,
  CloudSun,
  File,
  FileCode,
  FileJson,
  Film,
  Focus,
  Grid2x2,
  Grid3x3,
  History,
  Image,
  Link2,
  type LucideIcon,
  Move3d,
  Package,
  Palette,
  PersonStanding,
  Puzzle,
  Rows3,
  SlidersHorizontal,
  Smile,
  Sparkles,
  SquareDashed,
  SquareMousePointer,
  Sticker,
  Sun,
  Swords,
  TextCursorInput,
  Type,
  Video,
  Weight,
} from "lucide-react";
import type { AssetKind } from "../../engine/core/assets.ts";
import type { EntityRecord } from "../../engine/document/entity-record.ts";

export const ASSET_ICONS: Record<AssetKind, LucideIcon> = {
  scene: Clapperboard,
  prefab: Package,
  model: Boxes,
  mesh: Box,
  material: Palette,
  program: Blend,
  shader: Sparkles,
  script: FileCode,
  image: Image,
  sheet: Grid3x3,
  clip: Film,
  fighter: Swords,
  sound: AudioLines,
  font: Type,
  replay: History,
  data: FileJson,
  other: File,
};

/** An entity takes the icon of the first of these that it has. */
const COMPONENT_ICONS: Record<string, LucideIcon> = {
  camera: Video,
  light: Sun,
  environment: CloudSun,
  mesh: Box,
  sprite: Sticker,
  tilemap: Grid2x2,
  particles: Sparkles,
  cameraFollow: Focus,
  material: Palette,
  animator: Film,
  skin: Bone,
  morph: Smile,
  sound: AudioLines,
  character: PersonStanding,
  body: Weight,
  collider: SquareDashed,
  joint: Link2,
  button: SquareMousePointer,
  slider: SlidersHorizontal,
  textBox: TextCursorInput,
  bar: BatteryMedium,
  text: Type,
  worldText: Type,
  layout: Rows3,
  nineSlice: Grid3x3,
  image: Image,
  ui: AppWindow,
  transform: Move3d,
};

export function componentIcon(name: string): LucideIcon {
  return COMPONENT_ICONS[name] ?? Puzzle;
}

export function entityIcon({ prefab, components }: EntityRecord): LucideIcon {
  const name = Object.keys(COMPONENT_ICONS).find((known) => known !== "transform" && components?.[known]);
  return prefab ? Package : name ? COMPONENT_ICONS[name] : CircleDashed;
}
