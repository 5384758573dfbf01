import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../../engine/core/problem.ts";
import { log } from "../state/messages.ts";
import { Empty } from "../ui/Empty.tsx";

/** Keeps a panel's failure inside that panel. Documents live outside React, so no work is lost. */
export class PanelBoundary extends Component<{ title: string; children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    log({ level: "error", text: `The ${this.props.title} panel failed: ${messageOf(error)}` });
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === undefined) return this.props.children;
    return (
      <Empty icon={TriangleAlert} text={`This panel failed, and your work is safe. ${failure}`}>
        <button type="button" className="button" onClick={() => this.setState({ failure: undefined })}>
          Reload Panel
        </button>
      </Empty>
    );
  }
}
