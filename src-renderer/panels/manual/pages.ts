import readme from "../../../README.md?raw";

export interface Page {
  /** From the checkout's root. */
  path: string;
  title: string;
  text: string;
}

const texts = import.meta.glob<string>("../../../docs/**/*.md", { query: "?raw", import: "default", eager: true });
const images = import.meta.glob<string>("../../../docs/images/*", { query: "?url", import: "default", eager: true });

const rank = ({ path }: Page): number => readme.lastIndexOf(`](${path})`) + 1 || readme.length;

/** In the order of the README's table, and then the rest. */
export const PAGES: readonly Page[] = Object.entries(texts)
  .map(([file, text]) => ({
    path: file.replaceAll("../", ""),
    title: /^# (.*)/m.exec(text)?.[1].replaceAll("`", "") ?? file,
    text,
  }))
  .sort((a, b) => rank(a) - rank(b));

/** Where a link on a page leads. */
export function follow(from: Page, link: string): { page?: Page; section: string; image?: string } {
  const { pathname, hash } = new URL(link, `file:///${from.path}`);
  const page = PAGES.find(({ path }) => `/${path}` === pathname);
  return { page, section: hash.slice(1), image: images[`../../..${pathname}`] };
}
