// Reads the fields of a script or a component from its source. Importing never runs project code.

import { posix } from "node:path";
import type { Node, Program } from "@babel/types";
import * as builtinComponents from "../../../engine/components.ts";
import type { ComponentType } from "../../../engine/core/component.ts";
import { type Fields, field } from "../../../engine/core/field.ts";
import { FileError } from "../../../engine/core/problem.ts";
import { isPlain } from "../../../engine/core/values.ts";

/** A scene names a component and no file, so the project's own are found by their file names. */
export const COMPONENT_SUFFIX = ".component.ts";

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

const RESERVED = [
  "entity",
  "game",
  "transform",
  "enabled",
  "whilePaused",
  "input",
  "start",
  "update",
  "draw",
  "constructor",
];
const MAX_STEPS = 100_000;

/** The top-level classes and constants by name, with the default export under "default". */
function declarationsOf(program: Program): Map<string, Node> {
  const declared = new Map<string, Node>();
  for (const statement of program.body) {
    if (statement.type === "ExportDefaultDeclaration") declared.set("default", statement.declaration);
    for (const specifier of (statement.type === "ExportNamedDeclaration" &&
      !statement.source &&
      statement.specifiers) ||
      []) {
      if (specifier.type === "ExportSpecifier" && Reflect.get(specifier.exported, "name") === "default") {
        declared.set("default", specifier.local);
      }
    }
    const node = "declaration" in statement ? statement.declaration : statement;
    if (node?.type === "ClassDeclaration" && node.id) declared.set(node.id.name, node);
    if (node?.type !== "VariableDeclaration" || node.kind !== "const") continue;
    for (const { id, init } of node.declarations) if (id.type === "Identifier" && init) declared.set(id.name, init);
  }
  return declared;
}

/** Works out the value of an expression made of literals, constants and `field` calls. */
function evaluator(path: string, declared: Map<string, Node>): (node: Node) => unknown {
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
  return evaluate;
}

export function readFields(path: string, program: Program): Fields | undefined {
  const declared = declarationsOf(program);
  const evaluate = evaluator(path, declared);
  let node = declared.get("default");
  for (let steps = 0; node && node.type !== "CallExpression" && steps < MAX_STEPS; steps++) {
    if (node.type === "ClassDeclaration" || node.type === "ClassExpression") {
      // The base class is in another file, so its fields are not known here.
      if (node.superClass?.type === "Identifier" && !declared.has(node.superClass.name)) return {};
      node = node.superClass ?? undefined;
    } else node = node.type === "Identifier" ? declared.get(node.name) : undefined;
  }
  if (node?.type !== "CallExpression") return undefined;
  // A helper module may export the result of any call.
  if (node === declared.get("default")) return undefined;
  return checkedFields(path, node, node.arguments[0] ? evaluate(node.arguments[0]) : {}, RESERVED);
}

function checkedFields(path: string, call: Node, fields: unknown, reserved: readonly string[] = []): Fields {
  const line = call.loc?.start.line;
  for (const [name, described] of Object.entries(fields as Fields)) {
    if (reserved.includes(name)) throw new FileError(path, `Every script has "${name}". Rename this field.`, line);
    if (typeof described?.kind !== "string")
      throw new FileError(path, `Describe "${name}" with field.number() or the like.`, line);
  }
  return fields as Fields;
}

/** What the Inspector needs of the component that a `NAME.component.ts` defines. */
export function readComponent(path: string, program: Program): ComponentType {
  const declared = declarationsOf(program);
  const evaluate = evaluator(path, declared);
  const name = posix.basename(path, COMPONENT_SUFFIX);
  const exported = declared.get("default");
  const call = exported?.type === "Identifier" ? declared.get(exported.name) : exported;
  if (call?.type !== "CallExpression" || call.arguments.length < 2 || evaluate(call.arguments[0]) !== name) {
    throw new FileError(path, `Its default export must be defineComponent("${name}", { … }).`, call?.loc?.start.line);
  }
  if (Object.values(builtinComponents).some((type) => type.name === name)) {
    throw new FileError(path, `The engine has a "${name}" component. Choose another name.`, call.loc?.start.line);
  }
  const [, fields, options] = call.arguments;
  const members = options?.type === "ObjectExpression" ? options.properties : [];
  const help = members.find((member) => member.type === "ObjectProperty" && Reflect.get(member.key, "name") === "help");
  return {
    name,
    fields: checkedFields(path, call, evaluate(fields)),
    help: help?.type === "ObjectProperty" ? String(evaluate(help.value)) : undefined,
  };
}
