import { z } from "zod";
import { noteDriverErrors } from "../../library/driver-errors.ts";
import { endpoint } from "../endpoint.ts";

const problem = z.object({
  severity: z.enum(["error", "warning"]),
  path: z.string(),
  line: z.number().optional(),
  message: z.string(),
});

/** What the page's driver said of a saved program's code. */
export const reportCompile = endpoint(
  { code: z.string(), problems: z.array(problem) },
  ({ code, problems }, { open }) => noteDriverErrors(open.project, code, problems),
);
