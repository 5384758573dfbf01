import { cp, lstat, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf } from "../../../engine/core/problem.ts";
import packageJson from "../../../package.json" with { type: "json" };
import { INSTALLATION } from "../../project/installation.ts";
import { type DesktopSystem, THIS_SYSTEM } from "../targets.ts";
import { type Build, type Output, siteOf } from "./output.ts";
import { filesIn, foreignFilesIn, replaceFolder } from "./replace-folder.ts";

const PLATFORMS = { windows: "win32", macos: "darwin", linux: "linux" } as const;
const ELECTRON_VERSION = packageJson.devDependencies.electron;

/** The title as a name that every system allows for a file. */
function appNameOf(title: string): string {
  const name = title
    .replace(/[\\/:*?"<>|\p{Cc}\s]+/gu, " ")
    .replace(/^[\s.]+|[\s.]+$/g, "")
    .slice(0, 80);
  // macOS has its own use for names that end in "Helper", and Windows for those of its devices.
  return /^$| Helper$|^(con|prn|aux|nul|com\d|lpt\d|resources|locales|version|license)$/i.test(name)
    ? `${name} Game`.trim()
    : name;
}

/** An Apple icon file is a list of tagged chunks inside one more. `ic09` holds a PNG of 512 pixels. */
function chunk(tag: string, content: Buffer): Buffer {
  const header = Buffer.from(`${tag}size`);
  header.writeUInt32BE(header.length + content.length, 4);
  return Buffer.concat([header, content]);
}

async function writeIcon({ iconOf }: Build, system: DesktopSystem, folder: string): Promise<string | undefined> {
  if (system === "linux") return undefined;
  const { Transformer } = await import("@napi-rs/image");
  const file = join(folder, system === "windows" ? "icon.ico" : "icon.icns");
  const icon =
    system === "windows"
      ? new Transformer(await iconOf(256)).icoSync()
      : chunk("icns", chunk("ic09", await iconOf(512)));
  await writeFile(file, icon);
  return file;
}

async function writeApp(build: Build, name: string, folder: string): Promise<void> {
  await mkdir(join(folder, "game"), { recursive: true });
  for (const [file, bytes] of siteOf(build)) await writeFile(join(folder, "game", file), bytes);
  await writeFile(join(folder, "icon.png"), await build.iconOf(256));
  await cp(join(INSTALLATION, "dist", "main", "game-app.js"), join(folder, "main.js"));
  const description = { name: "game", productName: name, version: "1.0.0", type: "module", main: "main.js" };
  await writeFile(join(folder, "package.json"), JSON.stringify(description));
}

export const writeDesktopApp: Output = async (build, { out, system = THIS_SYSTEM, arch, electronZips }) => {
  await foreignFilesIn(out);
  const name = appNameOf(build.title);
  await mkdir(dirname(out), { recursive: true });
  // Beside the result, since a folder can be renamed only within its disk.
  const work = await mkdtemp(join(dirname(out), ".diorama-"));
  try {
    await writeApp(build, name, join(work, "app"));
    const { packager } = await import("@electron/packager");
    const [fresh] = await packager({
      dir: join(work, "app"),
      out: join(work, "out"),
      tmpdir: join(work, "temporary"),
      name,
      icon: await writeIcon(build, system, work),
      appBundleId: `game.diorama.${name.toLowerCase().replace(/[^a-z\d]+/g, "-")}`,
      appCategoryType: "public.app-category.games",
      win32metadata: { CompanyName: name },
      platform: PLATFORMS[system],
      arch: arch ?? (system === "macos" ? "arm64" : "x64"),
      electronVersion: ELECTRON_VERSION,
      electronZipDir: electronZips,
      prune: false,
      quiet: true,
    }).catch((error) => {
      throw new Error(
        `Packaging with Electron ${ELECTRON_VERSION}, which is downloaded once, failed: ${messageOf(error)}`,
      );
    });
    if (!fresh)
      throw new Error("A macOS app holds links, which this Windows account may not make. Turn on Developer Mode.");
    let bytes = 0;
    for (const file of await filesIn(fresh)) bytes += (await lstat(join(fresh, file))).size;
    await replaceFolder(out, fresh, join(work, "previous"));
    return { file: join(out, { windows: `${name}.exe`, macos: `${name}.app`, linux: name }[system]), bytes };
  } finally {
    await rm(work, { recursive: true, force: true });
  }
};
