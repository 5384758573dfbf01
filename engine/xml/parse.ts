import { DOMParser, type Document, type Element } from "@xmldom/xmldom";
import { FileError } from "../core/problem.ts";
import { lineAt, refuseConflictMarkers } from "../document/json.ts";

function refuse(path: string, text: string, cause: string, line: number | undefined): never {
  refuseConflictMarkers(path, text);
  throw new FileError(path, `Not valid XML: ${cause.replace(/\.?$/, ".")}`, line || 1);
}

/** A document type is refused, so no entity is ever declared, let alone fetched or expanded. */
export function parseXml(path: string, text: string): { xml: Document; root: Element } {
  if (text.trim() === "") throw new FileError(path, "The file is empty.");
  if (text.includes("\0")) throw new FileError(path, "This is not UTF-8 text. Save it as UTF-8, not UTF-16.");
  let first: { cause: string; line?: number } | undefined;
  const parser = new DOMParser({
    onError(_level, cause, { locator }) {
      first ??= { cause, line: locator?.lineNumber };
      throw new Error(cause);
    },
  });
  let xml: Document | undefined;
  try {
    xml = parser.parseFromString(text, "text/xml");
  } catch (error) {
    first ??= { cause: (error as Error).message };
  }
  const doctype = text.search(/<!DOCTYPE/i);
  if (doctype >= 0 && (!xml || xml.doctype)) {
    throw new FileError(
      path,
      "Remove the DOCTYPE: document types and their entities are not read.",
      lineAt(text, doctype),
    );
  }
  if (!xml?.documentElement) refuse(path, text, first?.cause ?? "there is no element", first?.line);
  return { xml, root: xml.documentElement };
}
