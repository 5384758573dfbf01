// Stand-ins for Electron's releases, so that packaging can be tested where they cannot be downloaded.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { zipSync } from "fflate";
import { root } from "../scripts/shell.mjs";
import { tempFolder } from "./projects.mjs";

export const ELECTRON_VERSION = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).devDependencies.electron;
const STAND_IN = Buffer.from("stand-in");

/** A Windows program that holds only the resources which the packager edits. */
function windowsProgram() {
  const { NtExecutable, NtExecutableResource, Resource } = createRequire(
    join(root, "node_modules/@electron/packager/"),
  )("resedit");
  const program = NtExecutable.createEmpty(false, false);
  const resources = NtExecutableResource.from(program);
  const version = Resource.VersionInfo.createEmpty();
  version.lang = 1033;
  version.setStringValues({ lang: 1033, codepage: 1200 }, { ProductName: "Electron" });
  version.outputToResourceEntries(resources.entries);
  Resource.IconGroupEntry.replaceIconsForResource(resources.entries, 1, 1033, []);
  resources.outputResource(program);
  return new Uint8Array(program.generate());
}

function macApp() {
  const plist = Buffer.from(
    '<plist version="1.0"><dict><key>CFBundleIconFile</key><string>electron.icns</string></dict></plist>',
  );
  const bundle = (name, more) => ({ Contents: { "Info.plist": plist, MacOS: { [name]: STAND_IN }, ...more } });
  const Frameworks = { "Electron Helper.app": bundle("Electron Helper") };
  return bundle("Electron", { Frameworks, Resources: { "electron.icns": STAND_IN } });
}

/** A folder as an archive like Electron's own, whose programs can still be run. */
export function zipOf(folder) {
  const UNIX = 3;
  const files = readdirSync(folder, { recursive: true }).flatMap((path) => {
    const stats = statSync(join(folder, path));
    return stats.isFile() ? [[path, [readFileSync(join(folder, path)), { os: UNIX, attrs: stats.mode << 16 }]]] : [];
  });
  return zipSync(Object.fromEntries(files), { level: 0 });
}

/** A folder for `--electron-zips`. */
export function standInElectronZips() {
  const folder = tempFolder();
  const resources = { "default_app.asar": STAND_IN };
  const releases = {
    "linux-x64": { electron: STAND_IN, resources },
    "win32-x64": { "electron.exe": windowsProgram(), resources },
    "darwin-arm64": { "Electron.app": macApp() },
  };
  for (const [name, files] of Object.entries(releases)) {
    writeFileSync(join(folder, `electron-v${ELECTRON_VERSION}-${name}.zip`), zipSync(files));
  }
  return folder;
}
