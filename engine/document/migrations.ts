import type { Plain } from "../core/values.ts";

/** Turns one version of a format into the next. */
export type Migration = (json: Plain) => Plain;

const ENTITY_MIGRATIONS: readonly Migration[] = [];

/**
 * By file extension; a format with no list is at version 1. The first of a list turns version 1 into version 2, so
 * adding one raises the format's version. Each needs a file of the version that it reads in `migrations.test.ts`.
 */
export const MIGRATIONS = new Map<string, readonly Migration[]>([
  ["scene", ENTITY_MIGRATIONS],
  ["prefab", ENTITY_MIGRATIONS],
]);
