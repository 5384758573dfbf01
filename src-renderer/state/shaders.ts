// Relinks programs as their shaders are typed. Everything that draws gets the new code at once, before it is known to
// compile. The verdict follows, and puts the last good version back if need be.

import { create } from "zustand";
import type { AssetRef } from "../../engine/core/assets.ts";
import { isEqual } from "../../engine/core/equal.ts";
import { formatProblem, isError, type Problem, toProblem } from "../../engine/core/problem.ts";
import { DEFAULT_PROGRAM } from "../../engine/shader/builtin-programs.ts";
import { discoverUniforms } from "../../engine/shader/discover.ts";
import { type LinkedProgram, link, type ProgramObjects } from "../../engine/shader/link.ts";
import type { Uniform } from "../../engine/shader/uniform.ts";
import type { LibraryEntry } from "../../src-main/library/types.ts";
import { api } from "./api.ts";
import { assetName, catalog, libraryChanged, showUnsaved, useAsset, useAssets } from "./assets.ts";
import { documentAt, documentChanged } from "./documents.ts";
import { notify, setProblems } from "./messages.ts";
import { inOrder } from "./open-document.ts";
import { compileOnDriver } from "./shader-driver.ts";
import { objectsAround, objectsOfProgram, projectPrograms, readShader, sourcesOf } from "./shader-sources.ts";

export interface ProgramState {
  status: "compiling" | "linked" | "broken";
  objects?: ProgramObjects;
  /** The shader files that it reads. */
  sources: readonly string[];
  problems: readonly Problem[];
  /** What to draw with: the newest version, unless that is known to be broken. */
  shown?: LinkedProgram;
  /** The newest version that compiled. */
  good?: LinkedProgram;
}

/**
 * The programs that have been linked in this page. The key is the id of a program, or of a shader file that no program
 * uses and that stands in for one.
 */
export const usePrograms = create<Readonly<Record<string, ProgramState | undefined>>>(() => ({}));

/** Long enough for the Scene view to have its turn on the driver first. */
export const SCENE_FIRST_MS = 120;

/** Each program as the library first had it, which is its last good version until another compiles. */
const imported = new Map<string, LinkedProgram | undefined>();
const verdicts = new Map<string, Promise<void>>();
const lastCompiles = new Map<string, { stages: unknown; errors: Promise<readonly Problem[]> }>();

function update(id: string, changes: Partial<ProgramState>): void {
  const good = imported.get(id);
  const before = usePrograms.getState()[id] ?? { status: "compiling", sources: [], problems: [], good, shown: good };
  const state = { ...before, ...changes };
  if (state.status === "broken") state.shown = state.good;
  const entry = catalog.find(id);
  if (entry?.kind === "program" && state.shown && !isEqual(entry.data, state.shown)) showUnsaved(id, state.shown);
  usePrograms.setState({ [id]: state });
  setProblems(`program ${id}`, state.problems);
}

function forget(id: string): void {
  verdicts.delete(id);
  usePrograms.setState({ [id]: undefined });
  setProblems(`program ${id}`, []);
}

function compile({ id, path }: LibraryEntry, linked: LinkedProgram): Promise<readonly Problem[]> {
  const stages = [linked.vertex, linked.fragment];
  const last = lastCompiles.get(id);
  const errors = last && isEqual(last.stages, stages) ? last.errors : compileOnDriver(linked, path);
  lastCompiles.set(id, { stages, errors });
  return errors;
}

/** Ends a round of linking. The backend hears of it only if that was of saved files. */
async function conclude({ id, kind, path }: LibraryEntry, problems: Problem[], linked?: LinkedProgram): Promise<void> {
  const errors = problems.filter(isError);
  update(id, errors.length > 0 ? { status: "broken", problems } : { status: "linked", problems, good: linked });
  const { sources, good } = usePrograms.getState()[id] as ProgramState;
  if (kind !== "program" || [path, ...sources].some((source) => documentAt(source)?.isDirty)) return;
  const details = errors.length > 0 && { code: linked && linked.vertex.code + linked.fragment.code, good };
  // A backend that does not answer is reported elsewhere.
  await inOrder(() => api.reportVerdict({ id, errors, ...details })).catch(() => undefined);
}

function relink(entry: LibraryEntry): void {
  const { id, kind, path } = entry;
  let objects: ProgramObjects | undefined;
  let linked: LinkedProgram | undefined;
  let notes: Problem[];
  try {
    objects = kind === "program" ? objectsOfProgram(path) : objectsAround(path);
    linked = { ...link(objects, readShader), uniforms: [] };
    ({ uniforms: linked.uniforms, problems: notes } = discoverUniforms(objects, readShader));
  } catch (error) {
    notes = [toProblem(error, path)];
  }
  const sources = objects ? sourcesOf(objects) : [path];
  update(id, { status: "compiling", objects, sources, ...(!notes.some(isError) && { shown: linked }) });

  const judge = async (): Promise<void> => {
    await new Promise((resolve) => setTimeout(resolve, SCENE_FIRST_MS));
    const errors = linked && verdicts.get(id) === verdict ? await compile(entry, linked) : [];
    // The driver names the line of half-typed code better than discovery does.
    if (verdicts.get(id) === verdict) await conclude(entry, errors.length > 0 ? [...errors] : notes, linked);
  };
  const verdict: Promise<void> = judge();
  verdicts.set(id, verdict);
}

function readsFile({ id, path }: LibraryEntry, source: string): boolean {
  const objects = useAssets.getState().files.get(path)?.info?.objects as ProgramObjects | undefined;
  return (usePrograms.getState()[id]?.sources ?? (objects ? sourcesOf(objects) : [])).includes(source);
}

/** Whether this page follows a shader file or a program, and so reports its faults. */
export function isLinkedHere(path: string): boolean {
  const programs = usePrograms.getState();
  return (
    Boolean(programs[catalog.find(path)?.id ?? ""]) || Object.values(programs).some((it) => it?.sources.includes(path))
  );
}

/** The programs that read a shader file, or else the file itself as a stand-in. */
export function programsUsing(path: string): LibraryEntry[] {
  const own = catalog.find(path);
  const users = projectPrograms().filter((program) => readsFile(program, path));
  return users.length > 0 || !own ? users : [own];
}

/** Links and compiles a program unless that has been done, and resolves once its newest version has a verdict. */
export async function checkProgram(entry: LibraryEntry): Promise<ProgramState | undefined> {
  if (!usePrograms.getState()[entry.id]) relink(entry);
  for (let waited: unknown; waited !== verdicts.get(entry.id); await waited) waited = verdicts.get(entry.id);
  return usePrograms.getState()[entry.id];
}

/** Call before a build, so that the backend knows of every program that the driver refuses. */
export async function checkAllPrograms(): Promise<void> {
  await Promise.all(projectPrograms().map(checkProgram));
}

/** Tells the user why not, if it does not link. */
export async function mayAssignProgram(entry: LibraryEntry): Promise<boolean> {
  const error = entry.id === entry.path ? undefined : (await checkProgram(entry))?.problems.find(isError);
  if (error)
    notify(`${assetName(entry.path)} does not link, so it cannot be assigned. ${formatProblem(error)}`, "error");
  return !error;
}

/** Those of the last good version, so that controls hold still over half-typed code. */
export function useUniforms(program: AssetRef | string | null | undefined): readonly Uniform[] {
  const entry = useAsset(program ?? DEFAULT_PROGRAM);
  const good = usePrograms((programs) => programs[entry?.id ?? ""]?.good);
  return (good ?? (entry?.data as LinkedProgram | undefined))?.uniforms ?? [];
}

function followFiles(paths: readonly string[]): void {
  const concerned = new Set<LibraryEntry>();
  for (const path of paths) {
    const entry = catalog.find(path);
    if (entry?.kind === "program") concerned.add(entry);
    else if (entry?.kind === "shader") for (const user of programsUsing(path)) concerned.add(user);
  }
  for (const [id, state] of Object.entries(usePrograms.getState())) {
    const entry = catalog.find(id);
    if (entry && paths.some((path) => state?.sources.includes(path))) concerned.add(entry);
  }
  for (const entry of concerned) relink(entry);
  for (const [id, state] of Object.entries(usePrograms.getState())) {
    const entry = catalog.find(id);
    if (state && (!entry || (entry.kind === "shader" && !programsUsing(entry.path).includes(entry)))) forget(id);
  }
}

/** Has the programs that were left broken draw their last good version again. */
export async function restoreBrokenPrograms(): Promise<void> {
  for (const { id, good } of await api.listBrokenPrograms()) {
    const entry = catalog.find(id);
    imported.set(id, good);
    if (entry) relink(entry);
  }
}

export function followShaderEdits(): void {
  documentChanged.on(({ path }) => {
    if (/\.(vert|frag|glsl|program)$/i.test(path)) followFiles([path]);
  });
  libraryChanged.on(({ files, removedPaths }) => {
    const programs = files.filter(({ kind }) => kind === "program");
    const hasLinked = Object.values(usePrograms.getState()).some(Boolean);
    // A project that has just opened draws from the library's linked source, and compiles only what it shows.
    const changed = files.filter(
      ({ kind, id }) => (kind === "shader" && hasLinked) || imported.get(id) || usePrograms.getState()[id],
    );
    for (const { id, assets } of programs) imported.set(id, imported.get(id) ?? (assets[0]?.data as LinkedProgram));
    followFiles([...changed.map(({ path }) => path), ...removedPaths]);
  });
}
