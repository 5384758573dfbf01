import "./manual.css";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import Markdown, { type Components } from "react-markdown";
import headingIds from "rehype-slug";
import tables from "remark-gfm";
import { useManual } from "./commands.ts";
import { follow, PAGES, type Page } from "./pages.ts";

function componentsFor(current: Page): Components {
  return {
    a({ href = "", children }) {
      const { page, section } = follow(current, href);
      // The source code and the web are out of reach here.
      if (!page) return <span>{children}</span>;
      return (
        <button type="button" className="manual-link" onClick={() => useManual.setState({ page: page.path, section })}>
          {children}
        </button>
      );
    },
    img: ({ src = "", alt }) => <img src={follow(current, src).image} alt={alt} />,
  };
}

export default function Manual(): ReactNode {
  const { page: path, section } = useManual();
  const [search, setSearch] = useState("");
  const article = useRef<HTMLElement>(null);
  const page = PAGES.find((other) => other.path === path) ?? PAGES[0];
  const wanted = search.trim().toLowerCase();
  const found = PAGES.filter(({ text }) => text.toLowerCase().includes(wanted));
  const content = useMemo(
    () => (
      <Markdown remarkPlugins={[tables]} rehypePlugins={[headingIds]} components={componentsFor(page)}>
        {page.text}
      </Markdown>
    ),
    [page],
  );

  useEffect(() => {
    if (!content || !article.current) return;
    const blocks = [...article.current.querySelectorAll<HTMLElement>("h1, h2, h3, h4, p, li, tr, pre")];
    const matches = blocks.filter(({ textContent }) => wanted && textContent?.toLowerCase().includes(wanted));
    for (const block of blocks) block.toggleAttribute("data-match", matches.includes(block));
    const target = blocks.find(({ id }) => section && id === section) ?? matches[0];
    const top = target ? target.getBoundingClientRect().top - blocks[0].getBoundingClientRect().top : 0;
    article.current.scrollTo({ top });
  }, [content, section, wanted]);

  return (
    <div className="manual">
      <nav aria-label="Pages">
        <input
          className="input"
          type="search"
          aria-label="Search the manual"
          placeholder="Search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <div className="scroll">
          {found.map((other) => (
            <button
              key={other.path}
              type="button"
              className="list-row"
              aria-current={other === page && "page"}
              onClick={() => useManual.setState({ page: other.path, section: undefined })}
            >
              <span className="ellipsis">{other.title}</span>
            </button>
          ))}
          {found.length === 0 && <p className="muted">No page has that.</p>}
        </div>
      </nav>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard. */}
      <article ref={article} aria-label={page.title} tabIndex={0}>
        {content}
      </article>
    </div>
  );
}
