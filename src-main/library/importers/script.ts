// Reads a script's fields from its source. Importing never runs project code.

import type { Node, Program } from "@babel/types";
import { type Fields, field } from "../../../engine/core/field.ts";
import { FileError, messageOf } from "../../../engine/core/problem.ts";
import { isPlain } from "../../../engine/core/values.ts";
import { refuseConflictMarkers } from "../../../engine/document/json.ts";
import { decodeText } from "../../project/files.ts";
import type { Importer } from "../importer.ts";

/** The `data` of a script's entry. A module that only helps others has no `fields`. */
export interface ScriptInfo {
  fields?: Fields;
}

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

const RESERVED = ["entity", "game", "transform", "enabled", "input", "start", "update", "draw", "constructor"];
const MAX_STEPS = 100_000;

/** The top-level classes and constants by name, with the default export under "default". */
function declarationsOf(program: Program): Map<string, Node> {
  const declared = new Map<string, Node>();
  for (const statement of program.body) {
    if (statement.type === "ExportDefaultDeclaration") declared.set("default", statement.declaration);
    const node = "declaration" in statement ? statement.declaration : statement;
    if (node?.type === "ClassDeclaration" && node.id) declared.set(node.id.name, node);
    if (node?.type !== "VariableDeclaration" || node.kind !== "const") continue;
    for (const { id, init } of node.declarations) if (id.type === "Identifier" && init) declared.set(id.name, init);
  }
  return declared;
}

function readFields(path: string, program: Program): Fields | undefined {
  const declared = declarationsOf(program);
  let steps = 0;
  const refuse = (node: Node): never => {
    throw new FileError(path, "Fields may use only literals and this file's constants.", node.loc?.start.line);
  };
  const evaluate = (node: Node): unknown => {
    if (++steps > MAX_STEPS) refuse(node);
    switch (node.type) {
      case "NumericLiteral":
      case "StringLiteral":
      case "BooleanLiteral":
        return node.value;
      case "NullLiteral":
        return null;
      case "TemplateLiteral":
        return node.expressions.length === 0 ? node.quasis[0].value.cooked : refuse(node);
      case "TSAsExpression":
      case "TSSatisfiesExpression":
        return evaluate(node.expression);
      case "Identifier":
        if (node.name === "Infinity") return Number.MAX_VALUE;
        return evaluate(declared.get(node.name) ?? refuse(node));
      case "UnaryExpression":
        return node.operator === "-" ? -(evaluate(node.argument) as number) : refuse(node);
      case "BinaryExpression":
        return (ARITHMETIC[node.operator] ?? refuse(node))(
          evaluate(node.left) as number,
          evaluate(node.right) as number,
        );
      case "ArrayExpression":
        return node.elements.map((element) => evaluate(element ?? refuse(node)));
      case "ObjectExpression":
        return Object.fromEntries(
          node.properties.flatMap((member) => {
            if (member.type === "SpreadElement") return Object.entries(evaluate(member.argument) as object);
            if (member.type !== "ObjectProperty") return refuse(member);
            const isName = member.key.type === "Identifier" && !member.computed;
            return [[isName ? (member.key as { name: string }).name : evaluate(member.key), evaluate(member.value)]];
          }),
        );
      case "MemberExpression": {
        if (node.property.type !== "Identifier" || node.computed) return refuse(node);
        const known = node.object.type === "Identifier" ? { field, Math }[node.object.name] : undefined;
        const owner = known ?? evaluate(node.object);
        const { name } = node.property;
        return isPlain(owner) && Object.hasOwn(owner, name) ? owner[name as keyof typeof owner] : refuse(node);
      }
      case "CallExpression": {
        const callee = evaluate(node.callee);
        if (!(Object.values(field) as unknown[]).includes(callee)) return refuse(node);
        return (callee as (...values: unknown[]) => unknown)(...node.arguments.map(evaluate));
      }
      default:
        return refuse(node);
    }
  };

  let node = declared.get("default");
  for (; node && node.type !== "CallExpression" && steps < MAX_STEPS; steps++) {
    if (node.type === "ClassDeclaration" || node.type === "ClassExpression") {
      // The base class is in another file, so its fields are not known here.
      if (node.superClass?.type === "Identifier" && !declared.has(node.superClass.name)) return {};
      node = node.superClass ?? undefined;
    } else node = node.type === "Identifier" ? declared.get(node.name) : undefined;
  }
  if (node?.type !== "CallExpression") return undefined;
  const fields = node.arguments[0] ? (evaluate(node.arguments[0]) as Fields) : {};
  for (const [name, described] of Object.entries(fields)) {
    const line = node.loc?.start.line;
    if (RESERVED.includes(name)) throw new FileError(path, `Every script has "${name}". Rename this field.`, line);
    if (typeof described?.kind !== "string")
      throw new FileError(path, `Describe "${name}" with field.number() or the like.`, line);
  }
  return fields;
}

export const scriptImporter: Importer = {
  extensions: ["ts", "js"],
  kind: "script",
  version: 1,
  async run({ path, bytes }) {
    const { parse } = await import("@babel/parser");
    const text = decodeText(bytes);
    refuseConflictMarkers(path, text);
    let program: Program;
    try {
      program = parse(text, {
        sourceType: "module",
        plugins: [["typescript", { dts: path.endsWith(".d.ts") }]],
      }).program;
    } catch (error) {
      const { loc } = error as { loc?: { line: number } };
      throw new FileError(path, messageOf(error).replace(/ \(\d+:\d+\)$/, ""), loc?.line);
    }
    const data: ScriptInfo = { fields: readFields(path, program) };
    return { data };
  },
};
