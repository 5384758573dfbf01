// Lets Play read and write a module's top-level variables. See `engine/live/project-code.ts`.

import { parse } from "@babel/parser";
import type { Node } from "@babel/types";
import { hashOf } from "../project/files.ts";

function namesIn(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "ObjectPattern":
      return pattern.properties.flatMap((member) => namesIn(member.type === "ObjectProperty" ? member.value : member));
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function rootName(callee: Node): string {
  return callee.type === "MemberExpression" ? rootName(callee.object) : callee.type === "Identifier" ? callee.name : "";
}

/** Whether working it out runs code other than the engine's. */
function makesCall(value: unknown, engineNames: ReadonlySet<string>): boolean {
  if (typeof value !== "object" || !value) return false;
  const node = value as Node;
  if (/Function|Method|Class/.test(node.type)) return false;
  const isCall = node.type === "CallExpression" || node.type === "NewExpression";
  if (isCall && !engineNames.has(rootName(node.callee))) return true;
  return Object.entries(node).some(([key, member]) => key !== "loc" && makesCall(member, engineNames));
}

/** `code` is JavaScript. Nothing in it moves, so its source map holds. */
export function exposeVariables(code: string, path: string): string {
  const engineNames = new Set<string>();
  const names = new Set<string>();
  const made: string[] = [];
  let edited = "";
  for (const statement of parse(code, { sourceType: "unambiguous" }).program.body) {
    if (statement.type === "ImportDeclaration" && /^diorama(\/|$)/.test(statement.source.value)) {
      for (const { local } of statement.specifiers) engineNames.add(local.name);
    }
    const node = "declaration" in statement ? statement.declaration : statement;
    if ((node?.type === "ClassDeclaration" || node?.type === "FunctionDeclaration") && node.id) names.add(node.id.name);
    if (node?.type !== "VariableDeclaration") continue;
    if (node.kind === "const") edited += `${code.slice(edited.length, node.start as number)}let  `;
    for (const { id, init } of node.declarations) {
      for (const name of namesIn(id)) names.add(name);
      if (makesCall(init, engineNames)) made.push(...namesIn(id));
    }
  }
  const accessors = [...names].map((name) => `get ${name}() { return ${name}; }, set ${name}($$) { ${name} = $$; }`);
  const facts = JSON.stringify({ path, hash: hashOf(code), made }).slice(1, -1);
  return `${edited}${code.slice(edited.length)}\n;__expose({ ${facts}, variables: { ${accessors} } });\n`;
}

/** For a module whose variables stay out of reach. */
export function exposeNothing(code: string, path: string): string {
  return `${code}\n;__expose(${JSON.stringify({ path, hash: "" })});\n`;
}
