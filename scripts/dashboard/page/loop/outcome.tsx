/** What came of a loop: its answer with the citations, and its receipts. */

import type { VNode } from 'preact';
import type { Citation, Receipt, ShowView } from '../../../../schemas/generated/types.ts';
import { describeCitation } from '../../../../schemas/places.ts';
import { accountParagraph } from '../../../../schemas/wording.ts';
import { Disclosure } from '../shared/disclosure.tsx';
import { Section, Time } from '../shared/parts.tsx';
import { visible } from '../shared/visible.tsx';

/** A link if `url` is on the web, and else plain text. */
function WebLink({ url, text = url }: { url: string; text?: string }): VNode {
  if (!/^https?:\/\/\S+$/i.test(url)) return <>{text}</>;
  return (
    <a class="loop-link" href={url} target="_blank" rel="noreferrer noopener">
      {text}
    </a>
  );
}

const Quotation = ({ citation, number }: { citation: Citation; number: number }): VNode => (
  <figure>
    <blockquote>{citation.quote}</blockquote>
    <figcaption>
      [{number}] <WebLink url={citation.source} text={describeCitation(citation)} />
    </figcaption>
  </figure>
);

function citationsOf({ executor, output }: ShowView): Citation[] {
  return executor === 'research' && Array.isArray(output?.citations) ? output.citations : [];
}

/** Left out if the value is empty. */
export function DataDisclosure({ summary, value }: { summary: string; value: unknown }): VNode | null {
  const json = JSON.stringify(value, null, 2);
  if (json === '{}' || json === 'null') return null;
  return (
    <Disclosure summary={summary}>
      <pre>{visible(json)}</pre>
    </Disclosure>
  );
}

export function Answer({ loop }: { loop: ShowView }): VNode | null {
  const { output, account } = loop;
  // The top of the page has the agent's account.
  const summary = account ? loop.summary?.replace(accountParagraph(account), '') : loop.summary;
  if (!summary) return null;
  const citations = citationsOf(loop);
  // A summary with citations ends in a numbered list of them, which the quotations replace, and then in its notes.
  const prose = citations.length ? summary.split(/^\[1\] /m)[0]?.trim() : summary;
  const notes = citations.length ? (summary.match(/^Note: .*/gm) ?? []).filter((note) => !prose?.includes(note)) : [];
  return (
    <Section title="Result">
      {prose && <p class="prose">{prose}</p>}
      {citations.map((citation, index) => (
        <Quotation key={index} citation={citation} number={index + 1} />
      ))}
      {notes.length > 0 && <p class="prose">{notes.join('\n')}</p>}
      <DataDisclosure summary="Output as JSON" value={output} />
    </Section>
  );
}

const HOW_KNOWN: Record<Receipt['known_by'], string> = {
  performing: 'Delivered',
  reconciling: 'Found to have been delivered',
  owner: 'Delivered, as you have said',
};

function ReceiptRow({ receipt: { part, parts, known_by, approval, detail, at } }: { receipt: Receipt }): VNode {
  // An output and its summary are shown as the loop's result.
  const facts = Object.entries(detail).filter(([name]) => name !== 'output' && name !== 'summary');
  return (
    <li>
      <div>
        {HOW_KNOWN[known_by]}
        {parts > 1 && `: part ${part} of ${parts}`}
        {approval && `, under approval ${approval}`}
        {facts.map(([name, value]) => (
          <small key={name}>
            {name}: {typeof value === 'string' ? <WebLink url={value} /> : JSON.stringify(value)}
          </small>
        ))}
      </div>
      <Time at={at} />
    </li>
  );
}

export function Receipts({ loop: { approvals = [], receipts, receipt, effect } }: { loop: ShowView }): VNode | null {
  if (!approvals.length && !receipts.length) return null;
  return (
    <Section title="Approvals and receipts">
      <ul class="rows">
        {approvals.map(({ id, by, granted_at }) => (
          <li key={id}>
            <div>
              Approved by {by}, as {id}
            </div>
            <Time at={granted_at} />
          </li>
        ))}
        {receipts.map((each) => (
          <ReceiptRow key={`${each.attempt} ${each.part}`} receipt={each} />
        ))}
      </ul>
      {receipt && effect && (
        <Disclosure summary="What was delivered">
          <pre>{effect}</pre>
        </Disclosure>
      )}
    </Section>
  );
}
