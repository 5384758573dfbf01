import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { z } from "zod";
import { exportGame as runExport } from "../../build/export.ts";
import { siteOf } from "../../build/outputs/output.ts";
import { DESKTOP_SYSTEMS, EXPORT_TARGETS, THIS_SYSTEM } from "../../build/targets.ts";
import { endpoint } from "../endpoint.ts";

/** Also says how to run the result: at an `address`, or by `launchExport`. */
export const exportGame = endpoint(
  { target: z.enum(EXPORT_TARGETS), out: z.string().min(1), system: z.enum(DESKTOP_SYSTEMS).optional() },
  async (options, backend) => {
    const { library, project } = backend.open;
    const { result, build } = await runExport(
      library,
      { ...options, out: resolve(project.folder, options.out) },
      (progress) => backend.events.emit({ type: "export", progress }),
    );
    const isApp = options.target === "desktop";
    const isLaunchable = isApp && (options.system ?? THIS_SYSTEM) === THIS_SYSTEM;
    backend.exportedApp = isLaunchable ? result.file : undefined;
    return { ...result, isLaunchable, address: isApp ? undefined : backend.playServer.serveExport(siteOf(build)) };
  },
);

export const launchExport = endpoint({}, async (_input, { exportedApp }) => {
  if (!exportedApp) throw new Error("Export a desktop app for this system first.");
  const [command, ...args] = THIS_SYSTEM === "macos" ? ["open", exportedApp] : [exportedApp];
  const app = spawn(command, args, { detached: true, stdio: "ignore" });
  app.unref();
  await once(app, "spawn");
});
