import type { Problem } from "../../engine/core/problem.ts";
import type { Endpoint } from "./endpoint.ts";
import * as assets from "./endpoints/assets.ts";
import * as builds from "./endpoints/builds.ts";
import * as dialogs from "./endpoints/dialogs.ts";
import * as documents from "./endpoints/documents.ts";
import * as outside from "./endpoints/outside.ts";
import * as play from "./endpoints/play.ts";
import * as programs from "./endpoints/programs.ts";
import * as projects from "./endpoints/projects.ts";
import * as scripts from "./endpoints/scripts.ts";

export const endpoints = {
  ...assets,
  ...builds,
  ...dialogs,
  ...outside,
  ...documents,
  ...play,
  ...programs,
  ...projects,
  ...scripts,
};

/** The page's view of the backend: each is `POST /api/NAME` with JSON. */
export type Api = {
  [Name in keyof typeof endpoints]: (typeof endpoints)[Name] extends Endpoint<infer Input, infer Output>
    ? (...input: Record<string, never> extends Input ? [Input?] : [Input]) => Promise<Output>
    : never;
};

/** The body of an answer whose status is not 200. */
export interface ApiFailure {
  message: string;
  problems?: readonly Problem[];
}
