import { ArrowDownToDot, ArrowUpFromDot, type LucideIcon, Settings, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { SETTINGS_PATH } from "../../../../engine/settings.ts";
import { catalog, useAssets } from "../../../state/assets.ts";
import { selectAssets } from "../../../state/selection.ts";
import { ASSET_ICONS } from "../../../ui/icons.ts";
import { Section } from "../../inspector/Section.tsx";
import { showAsset } from "../folder.ts";
import { usersOf, usesOf } from "../usage.ts";

const AT_A_TIME = 30;

function Link({ path }: { path: string }): ReactNode {
  const kind = catalog.find(path)?.kind;
  const isSettings = path === SETTINGS_PATH;
  if (!kind && !isSettings) {
    return (
      <div className="list-row error">
        <TriangleAlert /> <span className="ellipsis">Missing: {path}</span>
      </div>
    );
  }
  const Icon = kind ? ASSET_ICONS[kind] : Settings;
  return (
    <button
      type="button"
      className="list-row"
      title={path}
      onClick={() => (kind ? showAsset(path) : selectAssets([path]))}
    >
      <Icon className="muted" /> <span className="ellipsis">{kind ? path : "Project Settings"}</span>
    </button>
  );
}

function Links({ title, icon, paths }: { title: string; icon: LucideIcon; paths: readonly string[] }): ReactNode {
  const [limit, setLimit] = useState(AT_A_TIME);
  return (
    <Section title={title} icon={icon}>
      {paths.length === 0 && <p className="section-note">Nothing</p>}
      {paths.slice(0, limit).map((path) => (
        <Link key={path} path={path} />
      ))}
      {paths.length > limit && (
        <button type="button" className="list-more" onClick={() => setLimit(limit * 2)}>
          Show more of {paths.length.toLocaleString()}
        </button>
      )}
    </Section>
  );
}

export function Usage({ path }: { path: string }): ReactNode {
  const files = useAssets((state) => state.files);
  const users = useMemo(() => usersOf((other) => other === path), [path, files]);
  return (
    <>
      <Links title="Uses" icon={ArrowUpFromDot} paths={usesOf(path)} />
      <Links title="Used by" icon={ArrowDownToDot} paths={users} />
    </>
  );
}
