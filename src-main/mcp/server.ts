import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { toProblem } from "../../engine/core/problem.ts";
import packageJson from "../../package.json" with { type: "json" };
import { ProblemsError } from "../build/problems-error.ts";
import { Lanes } from "../library/lanes.ts";
import type { Library } from "../library/library.ts";
import * as reading from "./reading-tools.ts";
import * as running from "./running-tools.ts";
import { jsonResult, type Tool } from "./tool.ts";
import { Workspace } from "./workspace.ts";
import * as writing from "./writing-tools.ts";

const INSTRUCTIONS = `Builds one Diorama game. Look with describe, list_assets and query_scene. Change it with edit and \
write_files. Then prove it with simulate, run_tests and screenshot. Paths are relative to assets/. Units are metres, \
seconds and degrees; y is up, and a camera looks along −z. The rules component does simple behaviour with no script. \
While the editor is open, changes to existing files become its undo steps, and the user saves them.`;

export function createMcpServer(library: Library): McpServer {
  const server = new McpServer({ name: "diorama", version: packageJson.version }, { instructions: INSTRUCTIONS });
  const workspace = new Workspace(library);
  // One call at a time, so that each sees what the last did.
  const turns = new Lanes(1);
  const tools: Record<string, Tool> = { ...reading, ...writing, ...running };
  for (const [name, { description, isReadOnly = false, input, run }] of Object.entries(tools)) {
    const annotations = { readOnlyHint: isReadOnly, openWorldHint: false };
    server.registerTool(name, { description, inputSchema: input, annotations }, (given: unknown) =>
      turns
        .run(() => run(given as never, workspace))
        .catch((error) =>
          jsonResult({ problems: error instanceof ProblemsError ? error.problems : [toProblem(error, "")] }),
        ),
    );
  }
  return server;
}
