import { readFile, realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { FileError } from "../../engine/core/problem.ts";
import { SETTINGS_PATH } from "../../engine/settings.ts";
import { decodeText, hashOf, isInside, realPathOf, unlessMissing, writeAtomically } from "./files.ts";

export class OutsideProjectError extends FileError {
  constructor(path: string) {
    super(path, "This path leads outside the project.");
  }
}

/** A project's folder. Every path that comes from a page, a file or a tool goes through `locate`. */
export class Project {
  readonly assetsFolder: string;
  readonly libraryFolder: string;
  #writes: Promise<unknown> = Promise.resolve();

  private constructor(readonly folder: string) {
    this.assetsFolder = join(folder, "assets");
    this.libraryFolder = join(folder, "library");
  }

  static async open(folder: string): Promise<Project> {
    if (!(await unlessMissing(realpath(join(folder, "diorama.json"))))) {
      throw new Error(`${resolve(folder)} is not a Diorama project: it has no diorama.json.`);
    }
    const project = new Project(await realpath(folder));
    for (const inner of [project.assetsFolder, project.libraryFolder]) {
      if (!isInside(project.folder, await realPathOf(inner))) throw new Error(`${inner} links to outside the project.`);
    }
    return project;
  }

  /** The file that an asset path names. Throws if the path, or a link on it, leaves the project. */
  async locate(path: string): Promise<string> {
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
      await writeAtomically(await this.locate(path), content);
      return hash;
    });
  }

  /** Changes the text of the version with this hash, and returns the new hash. Does nothing if the file has another. */
  rewrite(path: string, hash: string, change: (text: string) => string): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const existing = await this.read(path);
      if (!existing || hashOf(existing) !== hash) return undefined;
      const content = Buffer.from(change(decodeText(existing)));
      await writeAtomically(await this.locate(path), content);
      return hashOf(content);
    });
  }

  #inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const writing = this.#writes.then(write);
    this.#writes = writing.catch(() => undefined);
    return writing;
  }
}
