#!/usr/bin/env node
// Each command imports its own code when it runs, so that `diorama --help` loads nothing heavy.

import { Command, InvalidArgumentError, Option } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { DESKTOP_SYSTEMS, EXPORT_TARGETS, PROCESSORS } from "../build/targets.ts";
import { report } from "./report.ts";

const WRONG_CALL = 2;

function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

const program = new Command("diorama")
  .description(packageJson.description)
  .version(packageJson.version)
  .exitOverride(({ exitCode, message }) => {
    if (exitCode !== 0 && process.argv.includes("--json")) {
      console.log(JSON.stringify({ problems: [{ severity: "error", path: "", message }] }));
    }
    process.exit(exitCode === 0 ? 0 : WRONG_CALL);
  });
const JSON_HELP = "print one JSON object";

program
  .command("new <dir>")
  .description("make a project")
  .option("--template <name>", "what to start from", "starter")
  .action((dir, options) => report(options, async () => (await import("./new.ts")).newProject(dir, options)));

program
  .command("edit [dir]")
  .description("open the editor")
  .option("--browser", "serve it to a browser tab, and print the address")
  .option("--no-open", "do not open that tab")
  .option("--port <number>", "the port to serve on", wholeNumber)
  .action((dir, options) => report(options, async () => (await import("./edit.ts")).edit(dir, options)));

program
  .command("import <dir>")
  .description("bring .meta files and library/ up to date")
  .option("--json", JSON_HELP)
  .action((dir, options) => report(options, async () => (await import("./import.ts")).importProject(dir)));

program
  .command("check <dir>")
  .description("import, then report broken references, documents, scripts and shaders")
  .option("--json", JSON_HELP)
  .action((dir, options) => report(options, async () => (await import("./import.ts")).check(dir)));

program
  .command("run <dir>")
  .description("simulate with no screen; this runs the project's scripts with your rights")
  .option("--ticks <count>", "how many ticks to run, at 60 a second (default: all of the replay)", wholeNumber)
  .option("--scene <path>", "the scene, if not the start scene")
  .option("--seed <number>", "the random seed (default: the replay's, or 1)", wholeNumber)
  .option("--replay <file>", "recorded inputs to play")
  .option("--json", JSON_HELP)
  .action((dir, options, command) => {
    if (options.ticks === undefined && !options.replay) command.error("error: give --ticks or --replay");
    return report(options, async () => (await import("./run.ts")).run(dir, options));
  });

program
  .command("test <dir>")
  .description("run the game's tests and replays; this runs the project's scripts with your rights")
  .option("--only <text>", "only the files whose paths contain this")
  .option("--timeout <seconds>", "when to stop a file (default: 120)", wholeNumber)
  .option("--json", JSON_HELP)
  .action((dir, options) => report(options, async () => (await import("./test.ts")).test(dir, options)));

program
  .command("export <dir>")
  .description("build the game")
  .addOption(
    new Option("--target <kind>", "web is a folder, html one file, desktop an app in a folder")
      .choices(EXPORT_TARGETS)
      .makeOptionMandatory(),
  )
  .requiredOption("--out <path>", "where to put it")
  .addOption(new Option("--system <name>", "for desktop (default: this one)").choices(DESKTOP_SYSTEMS))
  .addOption(new Option("--arch <name>", "for desktop (default: arm64 for macos, else x64)").choices(PROCESSORS))
  .option("--electron-zips <dir>", "for desktop: take Electron from this folder instead of downloading it")
  .option("--report", "list each part's size and why it is there")
  .option("--json", JSON_HELP)
  .action((dir, options) => report(options, async () => (await import("./export.ts")).exportProject(dir, options)));

program
  .command("merge <base> <ours> <theirs> [name]")
  .description("merge three versions of a scene or other document into OURS, as a git merge driver")
  .option("--json", JSON_HELP)
  .action((base, ours, theirs, name, options) =>
    report(options, async () => (await import("./merge.ts")).mergeFiles({ base, ours, theirs }, name)),
  );

program
  .command("convert <in> <out>")
  .description("translate a scene or prefab between JSON and XML, as the extensions say")
  .option("--json", JSON_HELP)
  .action((input, output, options) =>
    report(options, async () => (await import("./convert.ts")).convert(input, output)),
  );

program
  .command("schemas <dir>")
  .description("write JSON Schemas for Diorama's formats, and a project's own components, to DIR/schemas")
  .action((dir, options) => report(options, async () => (await import("./schemas.ts")).schemas(dir)));

program
  .command("mcp <dir>")
  .description("serve the Model Context Protocol on standard input and output, for an AI assistant")
  .action((dir, options) => report(options, async () => (await import("./mcp.ts")).mcp(dir)));

await program.parseAsync();
