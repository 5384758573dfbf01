import { FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import logo from "../../assets/icons/icon.svg";
import { messageOf } from "../../engine/core/problem.ts";
import { api } from "../state/api.ts";
import { useSession } from "../state/session.ts";
import { Choices } from "../ui/Choices.tsx";
import { chooseFolder } from "./choose-folder.tsx";
import { PlaceField } from "./PlaceField.tsx";

const pictures = import.meta.glob<string>("../../assets/template-pictures/*.webp", { import: "default", eager: true });
const pictureOf = (template: string): string => pictures[`../../assets/template-pictures/${template}.webp`];

export function StartScreen(): ReactNode {
  const { recent, templates, home, separator } = useSession();
  const [template, setTemplate] = useState(templates[0].name);
  const [name, setName] = useState("My Game");
  const [parent, setParent] = useState(`${home}${separator}Diorama`);
  const [failure, setFailure] = useState<string>();

  const enter = (opening: Promise<void>): Promise<void> =>
    opening.then(() => api.describe()).then(useSession.setState, (error) => setFailure(messageOf(error)));
  const browse = async (): Promise<void> => {
    const folder = await chooseFolder("Open Project", home);
    if (folder) await enter(api.openProject({ folder }));
  };

  return (
    <main className="start">
      <div className="start-card">
        <section aria-label="Open a project">
          <h1>
            <img src={logo} alt="" width={36} height={36} /> Diorama
          </h1>
          <h2>Recent</h2>
          <div className="start-recent">
            {recent.length === 0 && <span className="list-row muted">Projects that you open appear here.</span>}
            {recent.map((project) => (
              <button
                key={project.folder}
                type="button"
                className="list-row"
                onClick={() => enter(api.openProject(project))}
              >
                <strong className="ellipsis">{project.name}</strong>
                <span className="muted ellipsis">{project.folder}</span>
              </button>
            ))}
          </div>
          <button type="button" className="button" onClick={browse}>
            <FolderOpen /> Open Project…
          </button>
        </section>
        <form
          aria-label="New project"
          onSubmit={(event) => {
            event.preventDefault();
            enter(api.createProject({ parent, name: name.trim(), template }));
          }}
        >
          <h2>New project</h2>
          <Choices
            label="Template"
            choices={templates.map((one) => ({ ...one, picture: pictureOf(one.name) }))}
            value={template}
            onChange={setTemplate}
          />
          <div className="start-place">
            <label className="form-field">
              <span>Name</span>
              <input className="input" value={name} onChange={({ target }) => setName(target.value)} />
            </label>
            <PlaceField
              label="Location"
              value={parent}
              onChange={setParent}
              onBrowse={async () => setParent((await chooseFolder("Location", parent)) ?? parent)}
            />
          </div>
          {failure && (
            <span className="error" role="alert">
              {failure}
            </span>
          )}
          <button type="submit" className="button primary">
            Create Project
          </button>
        </form>
      </div>
    </main>
  );
}
