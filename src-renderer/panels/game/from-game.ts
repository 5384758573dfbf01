import { z } from "zod/mini";
import type { FromGame } from "../../../engine/player/messages.ts";

const [text, number, flag] = [z.string(), z.number(), z.boolean()];
const times = z.record(text, number);

function message<const Type extends string, Shape extends z.core.$ZodLooseShape>(
  type: Type,
  shape: Shape,
): z.ZodMiniObject<{ type: z.ZodMiniLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

/** Project code can post anything. */
export const fromGame: z.ZodMiniType<FromGame> = z.discriminatedUnion("type", [
  message("ready", {}),
  message("loading", {}),
  message("started", {}),
  message("status", {
    status: z.object({
      tick: number,
      end: number,
      isPaused: flag,
      follows: flag,
      isBusy: flag,
      swaps: z.array(number),
      differsAt: z.optional(number),
    }),
  }),
  message("rows", {
    rows: z.array(
      z.object({
        id: text,
        name: z.coerce.string(),
        parent: z.optional(text),
        isEnabled: z.coerce.boolean(),
        isActive: z.coerce.boolean(),
        components: z.array(text),
      }),
    ),
  }),
  message("records", { json: text }),
  message("profile", {
    profile: z.object({
      frames: z.array(z.object({ total: number, tasks: times, scripts: times, drawCalls: number, triangles: number })),
      order: z.array(z.object({ phase: text, name: text, depends: z.array(text) })),
      entities: number,
      resourceBytes: number,
    }),
  }),
  message("resources", {
    rows: z.array(z.object({ path: text, kind: text, status: text, count: number, bytes: number })),
  }),
  message("saved", { text }),
  message("logs", {
    lines: z.array(
      z.object({
        level: z.enum(["info", "warning", "error"]),
        text,
        count: number,
        path: z.optional(text),
        line: z.optional(number),
        stack: z.optional(text),
      }),
    ),
  }),
  message("replay", { text: z.optional(text) }),
  message("key", { key: text, code: text, ctrlKey: flag, metaKey: flag, shiftKey: flag, altKey: flag }),
]);

const values = z.record(text, z.unknown());

/** The JSON of a "records" message. */
export const liveRecords = z.record(
  text,
  z.object({
    name: z.coerce.string(),
    enabled: z.coerce.boolean(),
    tags: z.array(z.coerce.string()),
    components: z.record(text, values),
    scripts: z.array(
      z.object({ id: text, source: z.object({ asset: text }), enabled: z.coerce.boolean(), fields: values }),
    ),
  }),
);
