import { create } from "zustand";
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
