// Takes the edits that an assistant sends through the backend, each batch as one undo step.

import { isEqual } from "../../engine/core/equal.ts";
import { messageOf } from "../../engine/core/problem.ts";
import { HEADER } from "../../engine/document/contents.ts";
import type { UnsavedWork } from "../../src-main/project/journal.ts";
import type { PageRequest } from "../../src-main/server/page-requests.ts";
import { api, backendEvents } from "./api.ts";
import { useCode } from "./code.ts";
import { openRecords, openText } from "./documents.ts";
import { type Editable, inOneStep, recordEdit } from "./history.ts";
import { notify, reportFailure } from "./messages.ts";
import { inOrder, type OpenDocument } from "./open-document.ts";
import type { RecordDocument } from "./record-document.ts";
import { TextDocument } from "./text-document.ts";

async function open({ path, change }: UnsavedWork): Promise<OpenDocument> {
  const document = await (change ? openRecords : openText)(path);
  // The file may have been written a moment ago.
  await document.reload();
  return document;
}

/** Text has no steps in the history otherwise. They merge, so that undoing one keeps what was typed since. */
function editableText({ path }: TextDocument): Editable<string> {
  return {
    path,
    apply([{ before, after }]) {
      openText(path).then((document) => putText(document, before, after), reportFailure);
    },
  };
}

function putText(document: TextDocument, base?: string, text?: string): void {
  document.recover({ base, text });
  useCode.setState(({ tabs, active }) => ({ tabs: [...new Set([...tabs, document])], active: active ?? document }));
}

function take(document: OpenDocument, { path, change = [], base, text }: UnsavedWork): () => void {
  const refusal = new Error(`The user has just edited ${path}. Nothing was changed: look at it again, and retry.`);
  if (document instanceof TextDocument) {
    if (document.text !== base) throw refusal;
    return () => {
      putText(document, base, text);
      recordEdit("", editableText(document), [{ id: path, before: base, after: text }]);
    };
  }
  const target = document as RecordDocument<unknown>;
  if (change.some(({ id, before }) => id !== HEADER && !isEqual(target.records.get(id), before))) throw refusal;
  return () => {
    target.apply(change);
    recordEdit("", target, change);
  };
}

async function serve({ step, expires }: PageRequest): Promise<void> {
  if (step) {
    const documents = await Promise.all(step.files.map(open));
    if (Date.now() > expires) throw new Error("The editor was too busy. Nothing was changed.");
    const edits = step.files.map((file, at) => take(documents[at], file));
    inOneStep(step.label, () => {
      for (const edit of edits) edit();
    });
    notify(step.label);
  }
  await inOrder(async () => {});
}

export function followOutsideEdits(): void {
  backendEvents.on(async (event) => {
    if (event.type !== "request") return;
    const error = await serve(event).catch(messageOf);
    await api.answerRequest({ id: event.id, error: error ?? undefined }).catch(reportFailure);
  });
}
