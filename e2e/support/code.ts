/** The Code panel as a user handles it. */
export class CodePanel {
  constructor(readonly editor) {
    this.page = editor.page;
    this.panel = editor.panel("Code");
    this.lines = this.panel.locator(".view-lines");
    this.preview = this.panel.getByRole("application", { name: "Shader preview" });
    this.verdict = this.panel.locator(".code-verdict");
  }

  async open(name) {
    await this.editor.asset(name).dblclick();
    await this.panel.getByRole("tab", { name, selected: true }).waitFor();
    await this.lines.waitFor();
  }

  /** As a paste, so that nothing is indented or closed for it. */
  async replaceAll(text) {
    await this.panel.locator(".code-editor").click({ position: { x: 200, y: 4 } });
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    }, text);
  }

  /** The middle of the first word of `text`, where that first shows. */
  async pointAt(text) {
    await this.lines.getByText(text).first().waitFor();
    return this.lines.evaluate((lines, text) => {
      const plain = (node) => node.textContent.replaceAll("\u00a0", " ");
      const line = [...lines.children].find((node) => plain(node).includes(text));
      let offset = plain(line).indexOf(text) + (/\w*/.exec(text)[0].length >> 1);
      const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      while (walker.nextNode() && offset >= walker.currentNode.length) offset -= walker.currentNode.length;
      const range = document.createRange();
      range.setStart(walker.currentNode, offset);
      const { x, y, height } = range.getBoundingClientRect();
      return [x + 1, y + height / 2];
    }, text);
  }

  async click(text) {
    await this.page.mouse.click(...(await this.pointAt(text)));
  }
}
