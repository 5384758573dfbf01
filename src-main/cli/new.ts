import { createProject } from "../project/create.ts";
import type { Outcome } from "./report.ts";

export async function newProject(folder: string, { template }: { template: string }): Promise<Outcome> {
  await createProject(folder, template);
  return { text: `Made ${folder} from the ${template} template. Open it with: diorama edit ${JSON.stringify(folder)}` };
}
