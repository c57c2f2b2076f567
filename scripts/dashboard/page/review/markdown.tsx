/** Untrusted Markdown, drawn so that none of its words or addresses is hidden, and so that it loads and runs nothing. */

import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChildren, h, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { visible } from '../shared/visible.tsx';

/** The parser drops whatever is nested 100 deep, so a text that is nested this deep is shown as it was written. */
const DEEPEST = 20;

// HTML and its comments stay text. So do definitions of links and tables, since unused ones and surplus cells would vanish.
const parser = new MarkdownIt({ html: false }).disable(['reference', 'table', 'entity']);

const attributeOf = (token: Token, name: string): string => String(token.attrGet(name) ?? '');

function drawLink(token: Token, label: ComponentChildren): VNode {
  const address = attributeOf(token, token.type === 'image' ? 'src' : 'href');
  const title = attributeOf(token, 'title');
  const isOnWeb = /^https?:\/\//i.test(address);
  const target = isOnWeb ? (
    <a href={address} target="_blank" rel="noreferrer noopener">
      {address}
    </a>
  ) : (
    address
  );
  if (token.markup === 'autolink') return <>{target}</>;
  return (
    <>
      {label} ({target}
      {title && visible(` “${title}”`)})
    </>
  );
}

function drawContainer(token: Token, children: ComponentChildren[]): ComponentChildren {
  if (token.type === 'link_open') return drawLink(token, children);
  // Its headings must not pass for the page's own.
  if (token.type === 'heading_open') return <p class="markdown-heading">{children}</p>;
  if (token.type === 'list_item_open' && token.info) return <li value={Number(token.info)}>{children}</li>;
  return token.hidden ? children : h(token.tag, null, children);
}

function drawLeaf(token: Token): ComponentChildren {
  switch (token.type) {
    case 'inline':
      return drawTokens(token.children ?? []);
    case 'image':
      return drawLink(token, visible(`Picture: ${token.content}`));
    case 'code_inline':
      return <code>{visible(token.content)}</code>;
    case 'code_block':
    case 'fence':
      return (
        <pre>
          {token.info && <small>{visible(token.info)}</small>}
          {visible(token.content)}
        </pre>
      );
    case 'softbreak':
    case 'hardbreak':
      return <br />;
    case 'hr':
      return <hr />;
    default:
      return visible(token.content);
  }
}

/** Nests the parser's flat list of opening and closing tokens. */
function drawTokens(tokens: Token[]): ComponentChildren[] {
  const parents: { token: Token; siblings: ComponentChildren[] }[] = [];
  let nodes: ComponentChildren[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      parents.push({ token, siblings: nodes });
      nodes = [];
      continue;
    }
    const parent = token.nesting === -1 ? parents.pop() : undefined;
    const node = parent ? drawContainer(parent.token, nodes) : drawLeaf(token);
    nodes = parent?.siblings ?? nodes;
    nodes.push(node);
  }
  return nodes;
}

const isTooDeep = (tokens: Token[]): boolean =>
  tokens.some(({ level, children }) => level >= DEEPEST || isTooDeep(children ?? []));

export function drawMarkdown(text: string): VNode {
  const tokens = parser.parse(text, {});
  if (isTooDeep(tokens)) return <p class="prose">{visible(text)}</p>;
  return <div class="markdown">{drawTokens(tokens)}</div>;
}

export const Markdown = ({ text }: { text: string }): VNode => useMemo(() => drawMarkdown(text), [text]);
