import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Diorama's own folder. This file is two levels below it both as source and when built into `dist/main/`. */
export const INSTALLATION: string = fileURLToPath(new URL("../..", import.meta.url));
export const ENGINE_FOLDER: string = join(INSTALLATION, "engine");
export const TEMPLATES_FOLDER: string = join(INSTALLATION, "assets", "templates");
export const EDITOR_FOLDER: string = join(INSTALLATION, "dist", "editor");
