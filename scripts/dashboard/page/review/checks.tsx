/** A verdict: what holds it, what the challenger said, and every other check, each with all that its command printed. */

import type { VNode } from 'preact';
import type { Artifact, Check, ShowView } from '../../../../schemas/generated/types.ts';
import { Disclosure } from '../shared/disclosure.tsx';
import { plural } from '../shared/format.ts';
import { Section, Words } from '../shared/parts.tsx';
import { Viewer } from '../shared/viewer.tsx';
import { visible } from '../shared/visible.tsx';
import { badgeOf, hasMerelyPassed, isLeftOut } from './check-badges.ts';
import { Jump } from './jump.tsx';
import { describePlace, type Mark } from './layout.ts';

interface StoredProps {
  loop: string;
  artifact: Artifact;
  label: string;
}

const StoredFile = ({ loop, artifact, label }: StoredProps): VNode => (
  <div class="review-output">
    <Disclosure summary={label}>
      <Viewer id={loop} file={artifact} isText />
    </Disclosure>
  </div>
);

function Output({ loop, check: { log } }: { loop: string; check: Check }): VNode | null {
  if (!log) return null;
  if (!log.bytes) return <small>It printed nothing.</small>;
  return <StoredFile key={log.sha256} loop={loop} artifact={log} label="Output" />;
}

interface CheckProps {
  loop: string;
  check: Check;
  /** Those of all checks. */
  marks: Mark[];
}

function ObjectionBody({ loop, check }: CheckProps): VNode {
  const { claim, command, quote, source, files = [] } = check.objection ?? { claim: '' };
  // The detail quotes the claim, unless that is very long, and then gives the reason for the ruling.
  const reason = check.detail.split(`"${claim.trim()}"`).at(-1);
  return (
    <>
      <b class="prose">{claim}</b>
      <p>{reason}</p>
      {command && <pre>$ {visible(command)}</pre>}
      {quote && <pre>{source ? `${source}: ${quote}` : quote}</pre>}
      {!check.log && check.excerpt && <pre>{check.excerpt}</pre>}
      {files.map(({ path, content }) => (
        <StoredFile key={content.sha256} loop={loop} artifact={content} label={`Its test, ${path}`} />
      ))}
    </>
  );
}

function CheckBody({ check, marks }: CheckProps): VNode {
  const own = marks.filter((mark) => mark.check === check);
  const [sentences = '', ...printed] = check.detail.split('\n');
  const excerpt = [...printed, !own.length && check.excerpt].filter((line) => typeof line === 'string').join('\n');
  return (
    <>
      {!isLeftOut(check) && <b>{check.name}: </b>}
      <Words text={sentences} />
      {excerpt && <pre>{visible(excerpt)}</pre>}
      {own.length > 0 && (
        <p class="review-places">
          {own.map(({ id, place }) => (
            <Jump key={id} to={id}>
              {visible(describePlace(place))}
            </Jump>
          ))}
        </p>
      )}
    </>
  );
}

interface VerdictProps {
  loop: string;
  checks: Check[];
  marks?: Mark[];
}

function CheckRows({ loop, checks, marks = [] }: VerdictProps): VNode {
  return (
    <ul class="review-checks">
      {checks.map((check, index) => (
        <li key={index} class={badgeOf(check).tone}>
          <span class="badge">{badgeOf(check).word}</span>
          <div>
            {check.objection ? (
              <ObjectionBody loop={loop} check={check} marks={marks} />
            ) : (
              <CheckBody loop={loop} check={check} marks={marks} />
            )}
            <Output loop={loop} check={check} />
          </div>
        </li>
      ))}
    </ul>
  );
}

/** Those that merely passed are folded, so that what needs reading comes first. */
export function CheckList({ loop, checks, marks }: VerdictProps): VNode {
  const telling = checks.filter((check) => !hasMerelyPassed(check));
  const passed = checks.filter(hasMerelyPassed);
  return (
    <>
      {telling.length > 0 && <CheckRows loop={loop} checks={telling} marks={marks} />}
      {passed.length > 0 && (
        <div class="review-output review-message">
          <Disclosure summary={`${plural(passed.length, telling.length ? 'other check' : 'check')} passed`}>
            <CheckRows loop={loop} checks={passed} marks={marks} />
          </Disclosure>
        </div>
      )}
    </>
  );
}

export function Verdict({ loop, checks, marks }: VerdictProps): VNode {
  const others = checks.filter((check) => !check.objection && !isLeftOut(check));
  const groups = {
    'Left out': checks.filter(isLeftOut),
    'Held because': others.filter(({ outcome }) => outcome === 'review'),
    'The challenger’s objections': checks.filter(({ objection }) => objection),
    Checks: others.filter(({ outcome }) => outcome !== 'review'),
  };
  return (
    <>
      {Object.entries(groups).map(([title, group]) => (
        <Section key={title} title={title}>
          {group.length > 0 && (
            <div class="card">
              <CheckList loop={loop} checks={group} marks={marks} />
            </div>
          )}
        </Section>
      ))}
    </>
  );
}

/** For a loop that has no change. */
export const Checks = ({ loop }: { loop: ShowView }): VNode => <Verdict loop={loop.id} checks={loop.checks} />;
