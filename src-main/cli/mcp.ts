import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { Library } from "../library/library.ts";
import { createMcpServer } from "../mcp/server.ts";
import { Project } from "../project/project.ts";
import type { Outcome } from "./report.ts";

/** Serves until the client closes standard input. */
export async function mcp(folder: string): Promise<Outcome> {
  const library = new Library(await Project.open(folder));
  await createMcpServer(library).connect(new StdioServerTransport());
  await once(process.stdin, "end");
  return {};
}
