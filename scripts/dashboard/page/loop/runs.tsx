/** Each run of an agent: its figures, and its transcript. */

import type { VNode } from 'preact';
import type { BriefSection, RunFigures, ToolUse } from '../../../../schemas/generated/types.ts';
import {
  describeDuration,
  describeRunCost,
  describeTokens,
  explainGaps,
  NOT_KNOWN,
} from '../../../../schemas/run-wording.ts';
import { withCommas } from '../../../../schemas/wording.ts';
import { Disclosure } from '../shared/disclosure.tsx';
import { dottedList, plural } from '../shared/format.ts';
import { Time } from '../shared/parts.tsx';
import { Transcript } from './transcript.tsx';

const RUNS_SHOWN_IN_FULL = 4;

function Tools({ tools }: { tools: ToolUse[] | null }): VNode {
  if (!tools?.length) return <p class="quiet">{tools ? 'It used no tools.' : `Its tools are ${NOT_KNOWN}.`}</p>;
  return (
    <table class="loop-table" aria-label="Tools">
      <thead>
        <tr>
          <th>Tool</th>
          <th class="number">Calls</th>
          <th class="number">Failed</th>
        </tr>
      </thead>
      <tbody>
        {tools.map(({ name, calls, failures }) => (
          <tr key={name}>
            <td>{name}</td>
            <td class="number">{withCommas(calls)}</td>
            <td class={failures ? 'number is-bad' : 'number'}>{failures ?? NOT_KNOWN}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Brief({ brief }: { brief: BriefSection[] | null }): VNode {
  if (!brief) return <p class="quiet">What filled its brief is {NOT_KNOWN}.</p>;
  const total = brief.reduce((sum, { characters }) => sum + characters, 0);
  const largestFirst = brief.toSorted((a, b) => b.characters - a.characters);
  return (
    <table class="loop-table" aria-label="Brief">
      <thead>
        <tr>
          <th>Brief</th>
          <th class="number" colSpan={2}>
            {plural(total, 'character')}
          </th>
        </tr>
      </thead>
      <tbody>
        {largestFirst.map(({ name, characters, cut }) => (
          <tr key={name}>
            <td>{cut ? `${name}, cut to fit` : name}</td>
            <td class="run-share">
              <span style={{ width: `${(100 * characters) / total}%` }} />
            </td>
            <td class="number">{withCommas(characters)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Figures({ run }: { run: RunFigures }): VNode {
  const figures = {
    Time: describeDuration(run.duration_ms),
    Turns: run.turns ?? NOT_KNOWN,
    Cost: describeRunCost(run),
    Tokens: describeTokens(run.tokens),
  };
  return (
    <dl class="run-figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The transcript comes before the tables, which grow during a run and would move it. */
function Run({ id, run, runsSince }: { id: string; run: RunFigures; runsSince: number }): VNode {
  const { number, agent, model, role, action, worker, state, started_at } = run;
  const gaps = explainGaps(run);
  return (
    <article class="card run" aria-label={`Run ${number}`}>
      <h3>
        Run {number}: {agent}
        {state !== 'ended' && <span class={`badge ${state}`}>{state}</span>}
      </h3>
      <small>
        {dottedList(role, model, `action ${action}`, worker && `on the worker ${worker}`)} · <Time at={started_at} />
      </small>
      {gaps && <p class="quiet">{gaps}</p>}
      <Figures run={run} />
      <Disclosure summary="Transcript" startsOpen={state === 'running' || runsSince === 0}>
        <Transcript id={id} run={number} />
      </Disclosure>
      <Disclosure summary="Tools and brief" startsOpen={runsSince < RUNS_SHOWN_IN_FULL}>
        <div class="run-tables">
          <Tools tools={run.tools} />
          <Brief brief={run.brief} />
        </div>
      </Disclosure>
    </article>
  );
}

export function Runs({ id, runs }: { id: string; runs: RunFigures[] }): VNode {
  return (
    <>
      {runs.map((run) => (
        <Run key={`${run.number} ${run.source}`} id={id} run={run} runsSince={runs.length - run.number} />
      ))}
    </>
  );
}
