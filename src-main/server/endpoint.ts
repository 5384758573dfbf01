import { z } from "zod";
import type { Backend } from "./backend.ts";

export interface Endpoint<Input = never, Output = unknown> {
  /** Throws a `ZodError` if the input has the wrong shape. */
  call(input: Input, backend: Backend): Promise<Output>;
}

/** One function that the page can call. Its types reach the page through `Api`. */
export function endpoint<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, backend: Backend) => Output | Promise<Output>,
): Endpoint<z.input<z.ZodObject<Shape>>, Output> {
  const schema = z.object(shape);
  return { call: async (input, backend) => run(schema.parse(input), backend) };
}
