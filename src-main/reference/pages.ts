// The reference: the manual's pages under docs/reference/, and what `diorama mcp` describes.

import { join } from "node:path";
import * as components from "../../engine/components.ts";
import type { ComponentType } from "../../engine/core/component.ts";
import { moveFields } from "../../engine/fighting/move-fields.ts";
import { projectFields } from "../../engine/settings.ts";
import packageJson from "../../package.json" with { type: "json" };
import { IMPORTERS } from "../library/importers/index.ts";
import { ENGINE_FOLDER } from "../project/installation.ts";
import { type Declaration, declarationOf, exportsOf, typesIn } from "./declarations.ts";
import { fieldTable, table } from "./field-tables.ts";
import { OBJECT_FORMATS } from "./formats.ts";

export interface Section {
  name: string;
  text: string;
}

export interface Page {
  title: string;
  intro: string;
  sections(): Section[];
}

const byName = (a: Section, b: Section): number => a.name.localeCompare(b.name, "en");
const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

export function componentSection({ name, fields, help, requires = [] }: ComponentType, exported?: string): Section {
  const notes = [
    help,
    requires.length > 0 && `It brings ${requires.map((other) => `\`${other.name}\``).join(" and ")} with it.`,
    exported && `In scripts it is \`${exported}\`.`,
  ];
  return { name, text: paragraphs(notes.filter(Boolean).join(" "), fieldTable(fields)) };
}

function importSections(): Section[] {
  const extensionsBySettings = new Map<string, string[]>();
  for (const { settings, extensions } of IMPORTERS) {
    const text = settings && fieldTable(settings);
    if (text) extensionsBySettings.set(text, [...(extensionsBySettings.get(text) ?? []), ...extensions]);
  }
  return [...extensionsBySettings].map(([text, extensions]) => ({
    name: `Importing .${extensions.join(", .")}`,
    text,
  }));
}

const scriptBase = (): Declaration =>
  declarationOf(join(ENGINE_FOLDER, "script", "script.ts"), "ScriptBase") as Declaration;

function hookSections(): Section[] {
  const base = scriptBase();
  const holders = [base, ...typesIn(base).filter(({ name }) => name.endsWith("Hooks"))];
  return holders.map(({ name, members }) => ({
    name: name === base.name ? "General" : name.replace("Hooks", "").replace(/^Ui$/, "UI"),
    text: table(
      ["Hook", "Notes"],
      members
        .filter(({ signature }) => /^\w+\?[(<]/.test(signature))
        .map(({ signature, comment }) => [
          `\`${signature.replace("?", "")}\``,
          comment.replace(/^\/\*\*|\*\/$|^\s*\*(?!\/)/gm, "").trim(),
        ]),
    ),
  }));
}

/** What scripts may import by name, and the source of each. */
export const ENTRY_FILES: readonly (readonly [string, string])[] = Object.entries(packageJson.exports).flatMap(
  ([path, target]) =>
    typeof target === "string"
      ? []
      : [
          [
            `diorama${path.slice(1)}`,
            join(ENGINE_FOLDER, target.default.replace("./dist/engine", "").replace(/js$/, "ts")),
          ] as const,
        ],
);

function apiSections(): Section[] {
  const origins = new Map<Declaration, string>([[scriptBase(), "What a class that extends `Script(…)` has."]]);
  for (const [entry, file] of ENTRY_FILES) {
    for (const found of exportsOf(file)) {
      if (!origins.has(found) && !(found.name in components)) origins.set(found, `From \`"${entry}"\`.`);
    }
  }
  for (const found of [...origins.keys()].flatMap(typesIn)) if (!origins.has(found)) origins.set(found, "");
  return [...origins]
    .map(([{ name, text }, origin]) => ({ name, text: paragraphs(origin, `\`\`\`typescript\n${text}\n\`\`\``) }))
    .sort(byName);
}

export const PAGES = {
  components: {
    title: "Components",
    intro:
      "Each is a key of an entity's `components`. [File formats](../formats.md#values) says how values are stored.",
    sections: () =>
      Object.entries(components)
        .map(([exported, type]) => componentSection(type, exported))
        .sort(byName),
  },
  settings: {
    title: "Settings and files",
    intro: "The project's settings, the `settings` of a `.meta`, and the members of the files that are one object.",
    sections: () => [
      { name: "diorama.json", text: fieldTable(projectFields) },
      ...importSections(),
      ...Object.entries(OBJECT_FORMATS).map(([extension, fields]) => ({
        name: `.${extension}`,
        text: fieldTable(fields),
      })),
      { name: "A fighter's move", text: fieldTable(moveFields) },
    ],
  },
  hooks: {
    title: "Script hooks",
    intro: "Methods that the engine calls on a [script](../scripts.md) that has them.",
    sections: hookSections,
  },
  api: {
    title: "Script API",
    intro: "What scripts import, apart from the [components](components.md), and the types that those name.",
    sections: apiSections,
  },
} satisfies Record<string, Page>;

export function printSections(sections: readonly Section[]): string {
  return paragraphs(...sections.map(({ name, text }) => `## ${name}\n\n${text}`));
}

export function printPage({ title, intro, sections }: Page): string {
  const notice = "<!-- Made from the engine's source by `npm run format`. Edit that, not this. -->";
  return `${paragraphs(notice, `# ${title}`, intro, printSections(sections()))}\n`;
}
