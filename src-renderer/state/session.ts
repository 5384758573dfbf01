import { create } from "zustand";
import { Signal } from "../../engine/core/signal.ts";
import type { Api } from "../../src-main/server/api.ts";

export type Session = Awaited<ReturnType<Api["describe"]>>;

/** Filled before anything but the error screen renders. Opening another project loads the page again. */
export const useSession = create<Session>(() => ({
  project: undefined,
  recent: [],
  templates: [],
  home: "",
  separator: "/",
  system: "linux",
  isDesktop: false,
}));

export const showingProject = new Signal();
/** Resolves once the project's first scene has had time to be drawn. Work that can wait for that does. */
export const projectShown = new Promise<void>((resolve) => showingProject.on(resolve));
