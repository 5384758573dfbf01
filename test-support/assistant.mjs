import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CLI } from "./projects.mjs";

/** The SDK's own client, on `diorama mcp`. `call` gives a tool's JSON with `isError`, its `text` and any `image`. */
export async function connectAssistant(project) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", project], env: process.env }),
  );
  const call = async (name, input = {}) => {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    const { text } = content.find(({ type }) => type === "text");
    const image = content.find(({ type }) => type === "image");
    const json = name !== "read_file" && text.startsWith("{") ? JSON.parse(text) : {};
    return { ...json, isError, text, image: image && Buffer.from(image.data, "base64") };
  };
  return { client, call };
}
