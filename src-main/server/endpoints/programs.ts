import { z } from "zod";
import type { LinkedProgram } from "../../../engine/shader/link.ts";
import { brokenPrograms, noteVerdict } from "../../library/verdicts.ts";
import { endpoint } from "../endpoint.ts";

const problem = z.object({
  severity: z.enum(["error", "warning"]),
  path: z.string(),
  line: z.number().optional(),
  message: z.string(),
});

/** Whether a saved program compiled in the page. */
export const reportVerdict = endpoint(
  { id: z.string(), code: z.string().optional(), errors: z.array(problem), good: z.custom<LinkedProgram>().optional() },
  (verdict, { open }) => noteVerdict(open.project, verdict),
);

export const listBrokenPrograms = endpoint({}, (_input, { open }) => brokenPrograms(open.project));
