import { Files, Folder, Info } from "lucide-react";
import type { ReactNode } from "react";
import { formatProblem } from "../../../engine/core/problem.ts";
import type { LibraryFile } from "../../../src-main/library/types.ts";
import { fileName, useAsset, useAssets } from "../../state/assets.ts";
import { inWords } from "../../ui/fields/words.ts";
import { formatBytes } from "../../ui/format-bytes.ts";
import { ASSET_ICONS } from "../../ui/icons.ts";
import { ASSET_SECTIONS } from "../assets/asset-sections.ts";
import { filePathOf, isWithin, showAsset } from "../assets/folder.ts";
import { Facts } from "../assets/inspect/Facts.tsx";
import { ImportSettings } from "../assets/inspect/ImportSettings.tsx";
import { Usage } from "../assets/inspect/Usage.tsx";
import { Preview } from "../assets/preview/Preview.tsx";
import { Section } from "./Section.tsx";

const MAX_PROBLEMS = 10;

function OneAsset({ path, file }: { path: string; file: LibraryFile }): ReactNode {
  const entry = useAsset(path);
  const kind = entry?.kind ?? file.kind;
  const isPart = path !== file.path;
  const Icon = ASSET_ICONS[kind];
  const Own = entry && ASSET_SECTIONS[kind];
  return (
    <div className="scroll">
      <div className="inspector-title">
        <Icon className="muted" />
        <strong className="ellipsis">{fileName(path)}</strong>
      </div>
      {entry && <Preview entry={entry} />}
      {file.status === "waiting" && <p className="section-note">Waiting to be imported…</p>}
      {file.problems.slice(0, MAX_PROBLEMS).map((problem) => (
        <p key={formatProblem(problem)} className="section-note">
          <span className={problem.severity}>
            {problem.path === path && !problem.line ? problem.message : formatProblem(problem)}
          </span>
        </p>
      ))}
      {isPart ? (
        <div className="section-actions part-source">
          <button type="button" className="button" onClick={() => showAsset(file.path)}>
            <span className="ellipsis">Part of {fileName(file.path)}</span>
          </button>
        </div>
      ) : (
        <>
          <ImportSettings files={[file]} title="Import Settings" />
          {Own && (
            <Section title={inWords(kind)} icon={Icon}>
              <Own path={path} />
            </Section>
          )}
          <Section title="About" icon={Info}>
            <Facts file={file} />
          </Section>
        </>
      )}
      <Usage path={path} />
    </div>
  );
}

/** Several files, or a folder, which stands for all the files in it. */
function ManyAssets({ paths }: { paths: readonly string[] }): ReactNode {
  const all = useAssets((state) => state.files);
  const selected = new Set(paths);
  const folders = paths.filter((path) => !all.has(filePathOf(path)));
  const files = [...all.values()].filter(
    ({ path }) => selected.has(path) || folders.some((folder) => isWithin(path, folder)),
  );
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const kinds = new Set(files.map(({ kind }) => kind));
  const groups = [...kinds].map((kind) => [kind, files.filter((file) => file.kind === kind)] as const);
  const Icon = paths.length === 1 ? Folder : Files;
  return (
    <div className="scroll">
      <div className="inspector-title">
        <Icon className="muted" />
        <strong className="ellipsis spacer">{paths.length === 1 ? fileName(paths[0]) : `${paths.length} items`}</strong>
        <span className="muted">{`${files.length} ${files.length === 1 ? "file" : "files"}, ${formatBytes(size)}`}</span>
      </div>
      {groups.map(([kind, group]) => (
        <ImportSettings key={kind} files={group} title={`${inWords(kind)} Import Settings (${group.length})`} />
      ))}
    </div>
  );
}

export function AssetInspector({ paths }: { paths: readonly string[] }): ReactNode {
  const file = useAssets(({ files }) => files.get(filePathOf(paths[0])));
  return file && paths.length === 1 ? <OneAsset path={paths[0]} file={file} /> : <ManyAssets paths={paths} />;
}
