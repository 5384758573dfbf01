import { Dialog as Radix } from "radix-ui";
import { Fragment, type ReactNode } from "react";
import { create } from "zustand";

const useDialogs = create<{ stack: readonly { key: number; node: ReactNode }[] }>(() => ({ stack: [] }));
let nextKey = 0;

/** Shows a dialog, and resolves to what it closes with. */
export function showDialog<Result>(
  render: (close: (result?: Result) => void) => ReactNode,
): Promise<Result | undefined> {
  return new Promise((resolve) => {
    const key = nextKey++;
    const node = render((result) => {
      useDialogs.setState(({ stack }) => ({ stack: stack.filter((dialog) => dialog.key !== key) }));
      resolve(result);
    });
    useDialogs.setState(({ stack }) => ({ stack: [...stack, { key, node }] }));
  });
}

export function Dialogs(): ReactNode {
  return useDialogs(({ stack }) => stack).map(({ key, node }) => <Fragment key={key}>{node}</Fragment>);
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <Radix.Root open onOpenChange={() => onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-backdrop" />
        <Radix.Content className="dialog" aria-describedby={undefined}>
          <Radix.Title>{title}</Radix.Title>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Asks a question. The last answer is the main one; cancelling gives undefined. */
export function ask<const Answer extends string>(
  title: string,
  text: string,
  answers: readonly Answer[],
): Promise<Answer | undefined> {
  return showDialog<Answer>((close) => (
    <Dialog title={title} onClose={close}>
      <p className="muted">{text}</p>
      <div className="dialog-actions">
        <button type="button" className="button" onClick={() => close()}>
          Cancel
        </button>
        {answers.map((answer) => (
          <button
            key={answer}
            type="button"
            className={answer === answers.at(-1) ? "button primary" : "button"}
            onClick={() => close(answer)}
          >
            {answer}
          </button>
        ))}
      </div>
    </Dialog>
  ));
}
