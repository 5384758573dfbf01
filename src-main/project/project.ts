import { constants, existsSync } from "node:fs";
import { access, readdir, readFile, realpath, unlink } from "node:fs/promises";
import { join, resolve } from "node:path";
import { FileError } from "../../engine/core/problem.ts";
import { SETTINGS_PATH } from "../../engine/settings.ts";
import {
  causeOf,
  decodeText,
  hashAside,
  hashOf,
  isInside,
  realPathOf,
  unlessMissing,
  writeAtomically,
} from "./files.ts";
import { userDataFolder } from "./preferences.ts";

export class OutsideProjectError extends FileError {
  constructor(path: string) {
    super(path, "This path leads outside the project.");
  }
}

export class ProjectGoneError extends Error {
  constructor(folder: string) {
    super(`The project's folder, ${folder}, has been moved, deleted or unplugged.`);
  }
}

/** A read-only project keeps its cache in the user's data folder, so that it still opens, plays and exports. */
async function libraryFolderOf(folder: string): Promise<string> {
  const own = join(folder, "library");
  try {
    await access(existsSync(own) ? own : folder, constants.W_OK);
    // The cache never has links. In someone else's project, one would lead a write to any file of the user's.
    for (const entry of (await unlessMissing(readdir(own, { withFileTypes: true }))) ?? []) {
      if (entry.isSymbolicLink()) await unlessMissing(unlink(join(own, entry.name)));
    }
    return own;
  } catch {
    return join(userDataFolder(), "libraries", hashOf(folder));
  }
}

/** A project's folder. Every path that comes from a page, a file or a tool goes through `locate`. */
export class Project {
  readonly assetsFolder: string;
  #writes: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly folder: string,
    readonly libraryFolder: string,
  ) {
    this.assetsFolder = join(folder, "assets");
  }

  static async open(folder: string): Promise<Project> {
    if (!(await unlessMissing(realpath(join(folder, "diorama.json"))))) {
      throw new Error(`${resolve(folder)} is not a Diorama project: it has no diorama.json.`);
    }
    const real = await realpath(folder);
    for (const inner of [join(real, "assets"), join(real, "library")]) {
      if (!isInside(real, await realPathOf(inner))) throw new Error(`${inner} links to outside the project.`);
    }
    return new Project(real, await libraryFolderOf(real));
  }

  get isGone(): boolean {
    return !existsSync(this.folder);
  }

  /** Call before a write, which would otherwise make a stray folder where the project was. */
  refuseIfGone(): void {
    if (this.isGone) throw new ProjectGoneError(this.folder);
  }

  /** The file that an asset path names. Throws if the path, or a link on it, leaves the project. */
  async locate(path: string): Promise<string> {
    this.refuseIfGone();
    const file = resolve(this.assetsFolder, path);
    const isNamedInside = path === SETTINGS_PATH || (!path.includes("\0") && isInside(this.assetsFolder, file));
    if (!isNamedInside || !isInside(this.folder, await realPathOf(file))) throw new OutsideProjectError(path);
    return file;
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    return unlessMissing(readFile(await this.locate(path)));
  }

  async readText(path: string): Promise<string | undefined> {
    const bytes = await this.read(path);
    return bytes && decodeText(bytes);
  }

  /**
   * Writes atomically, and returns the new hash. `replaces` is the hash of the version that the writer has seen, or
   * null for a new file: a change that it has not seen is never overwritten.
   */
  write(path: string, content: string | Uint8Array, replaces: string | null): Promise<string> {
    return this.#inTurn(async () => {
      const reading = this.read(path);
      const hash = hashOf(content);
      const existing = await reading;
      if (existing && ![replaces, hash].includes(hashOf(existing))) {
        throw new FileError(path, replaces ? "The file has changed on disk since it was opened." : "This file exists.");
      }
      await this.#put(path, content);
      return hash;
    });
  }

  /** Changes the text of the version with this hash, and returns the new hash. Does nothing if the file has another. */
  rewrite(path: string, hash: string, change: (text: string) => string): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const existing = await this.read(path);
      if (!existing) return undefined;
      const hashing = hashAside(existing);
      const content = Buffer.from(change(decodeText(existing)));
      if ((await hashing) !== hash) return undefined;
      return (await Promise.all([hashAside(content), this.#put(path, content)]))[0];
    });
  }

  async #put(path: string, content: string | Uint8Array): Promise<void> {
    await writeAtomically(await this.locate(path), content).catch((error) => {
      throw new FileError(path, `Not saved: ${causeOf(error)}.`);
    });
  }

  #inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const writing = this.#writes.then(write);
    this.#writes = writing.catch(() => undefined);
    return writing;
  }
}
