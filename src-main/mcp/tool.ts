import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { isError, type Problem } from "../../engine/core/problem.ts";
import type { Workspace } from "./workspace.ts";

export interface Tool<Input = never> {
  description: string;
  /** It changes nothing that the user would keep. */
  isReadOnly?: boolean;
  input: z.ZodObject;
  run(input: Input, workspace: Workspace): Promise<CallToolResult>;
}

/** An argument that the tool does not know is refused, so that a slip is not passed over. */
export function tool<Shape extends z.ZodRawShape>(
  about: Pick<Tool, "description" | "isReadOnly">,
  shape: Shape,
  run: Tool<z.output<z.ZodObject<Shape>>>["run"],
): Tool {
  return { ...about, input: z.strictObject(shape), run };
}

export function textResult(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}

/** It counts as a failure if it has errors among its problems. */
export function jsonResult(json: { problems?: readonly Problem[]; [name: string]: unknown }): CallToolResult {
  return { ...textResult(JSON.stringify(json)), isError: json.problems?.some(isError) ?? false };
}

export const pathInput = z.string().describe('Relative to assets/, or "diorama.json".');
