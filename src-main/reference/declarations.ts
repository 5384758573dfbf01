// Reads the engine's public declarations from its source, with their comments and without their bodies.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "@babel/parser";
import type { Node, Statement } from "@babel/types";

export interface Declaration {
  name: string;
  file: string;
  /** A class, interface or type alias. */
  isType: boolean;
  text: string;
  members: { name: string; signature: string; comment: string }[];
}

type Link = { file: string; name: string };

interface Module {
  own: Map<string, Declaration>;
  /** Names that it imports or passes on. */
  links: Map<string, Link>;
  exported: string[];
}

function docOf(node: Node): string {
  const own = node.leadingComments?.findLast(({ value }) => value.startsWith("*"));
  return own ? `/*${own.value}*/` : "";
}

/** Up to the body or the value. A value that is short stands in for a missing type. */
function signatureOf(node: Node, source: string): string {
  const { body, value, init, id, typeAnnotation } = node as unknown as Record<string, Node | undefined>;
  const given = value ?? init;
  const upTo = (end: number | null | undefined): string => source.slice(node.start ?? 0, end ?? 0).trim();
  if (given?.type === "ArrowFunctionExpression") return upTo(given.body.start).replace(/\s*=>\s*\(?$/, " => …");
  if (body) return upTo(body.start);
  const isTyped = typeAnnotation ?? (id && Reflect.get(id, "typeAnnotation"));
  const isDropped = given && (isTyped || source.slice(given.start ?? 0, given.end ?? 0).includes("\n"));
  return (isDropped ? upTo(given.start) : upTo(node.end)).replace(/\s*[=;,]$/, "");
}

function isPublic(member: Node): boolean {
  const access = Reflect.get(member, "accessibility");
  const isNamed = "key" in member && member.key.type === "Identifier" && !Reflect.get(member, "computed");
  return isNamed && access !== "private" && access !== "protected" && !docOf(member).includes("@internal");
}

function declare(node: Node, comment: string, source: string, file: string): Declaration[] {
  if (node.type === "VariableDeclaration")
    return node.declarations.flatMap((one) => declare(one, comment, source, file));
  const name = (Reflect.get(node, "id") as { name?: string } | undefined)?.name;
  if (!name) return [];
  const isVariable = node.type === "VariableDeclarator";
  let inner: Node[] | undefined;
  if (node.type === "ClassDeclaration" || node.type === "TSInterfaceDeclaration") inner = node.body.body;
  else if (isVariable && node.init?.type === "ObjectExpression") inner = node.init.properties;
  const members = (inner ?? []).filter(isPublic).map((member) => ({
    name: Reflect.get(member, "key").name,
    signature: signatureOf(member, source),
    comment: docOf(member),
  }));
  const rows = members.flatMap((member) =>
    [member.comment, `${member.signature};`].filter(Boolean).map((line) => `  ${line}`),
  );
  const head = (isVariable ? "const " : "") + signatureOf(node, source);
  const text = [comment, inner ? [`${head} ${isVariable ? "= " : ""}{`, ...rows, "}"].join("\n") : `${head};`]
    .filter(Boolean)
    .join("\n");
  return [{ name, file, isType: !isVariable && node.type !== "FunctionDeclaration", text, members }];
}

const modules = new Map<string, Module>();

function readStatement(statement: Statement, module: Module, source: string, file: string): void {
  const from =
    "source" in statement && statement.source?.value.startsWith(".") && join(dirname(file), statement.source.value);
  if (statement.type === "ExportAllDeclaration" && from) {
    for (const name of moduleAt(from).exported) module.links.set(name, { file: from, name });
    module.exported.push(...moduleAt(from).exported);
  }
  for (const specifier of ("specifiers" in statement && statement.specifiers) || []) {
    const nameOf = (key: string): string => Reflect.get(specifier, key)?.name;
    const isExport = specifier.type === "ExportSpecifier";
    if (isExport) module.exported.push(nameOf("exported"));
    if (from)
      module.links.set(nameOf(isExport ? "exported" : "local"), {
        file: from,
        name: nameOf(isExport ? "local" : "imported"),
      });
  }
  const isExported = statement.type === "ExportNamedDeclaration";
  const declared = isExported ? statement.declaration : statement;
  for (const found of declared ? declare(declared, docOf(statement), source, file) : []) {
    // A class may share its name with an interface that adds members to it.
    const twin = module.own.get(found.name);
    module.own.set(found.name, twin ? { ...found, text: `${twin.text}\n${found.text}` } : found);
    if (isExported && !twin) module.exported.push(found.name);
  }
}

function moduleAt(file: string): Module {
  let module = modules.get(file);
  if (!module) {
    module = { own: new Map(), links: new Map(), exported: [] };
    modules.set(file, module);
    const source = readFileSync(file, "utf8");
    const { body } = parse(source, { sourceType: "module", plugins: ["typescript"] }).program;
    for (const statement of body) readStatement(statement, module, source, file);
  }
  return module;
}

/** What a name means in a file. */
export function declarationOf(file: string, name: string): Declaration | undefined {
  const { own, links } = moduleAt(file);
  const link = links.get(name);
  return own.get(name) ?? (link && declarationOf(link.file, link.name));
}

export function exportsOf(file: string): Declaration[] {
  return moduleAt(file).exported.flatMap((name) => declarationOf(file, name) ?? []);
}

/** The engine's types that a declaration names. */
export function typesIn({ file, text }: Declaration): Declaration[] {
  const names = new Set(text.replace(/\/\*.*?\*\//gs, "").match(/\b[A-Z]\w+/g));
  return [...names].flatMap((name) => declarationOf(file, name) ?? []).filter(({ isType }) => isType);
}
