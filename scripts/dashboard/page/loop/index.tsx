/** The page of one loop. */

import type { VNode } from 'preact';
import type { EvidenceFile } from '../../../../schemas/evidence.ts';
import type { ShowView } from '../../../../schemas/generated/types.ts';
import type { LoopPageData } from '../../loop-shapes.ts';
import { Checks, Review } from '../review/index.ts';
import { Loaded, Section } from '../shared/parts.tsx';
import type { PageProps } from '../shared/router.ts';
import { useLive } from '../shared/use-live.ts';
import { visible } from '../shared/visible.tsx';
import { Evidence } from './evidence.tsx';
import { StepGraph } from './graph.tsx';
import { MeasureChart } from './measure-chart.tsx';
import { Answer, DataDisclosure, Receipts } from './outcome.tsx';
import { Runs } from './runs.tsx';
import { Heading, Standing } from './standing.tsx';
import { Timeline } from './timeline.tsx';
import './style.css';

function Request({ loop: { text, title, input, settings = {}, answers = [], notes = [] } }: { loop: ShowView }): VNode {
  const said = [
    ...answers.map(({ question, answer }) => `Asked “${question}”, you answered: ${answer}`),
    ...notes.map((note) => `You added: ${note}`),
  ];
  return (
    <Section title="Request">
      {text !== title && <p class="prose">{visible(text)}</p>}
      {said.length > 0 && <p class="prose">{said.join('\n')}</p>}
      {Object.keys(input).length > 0 && <DataDisclosure summary="Input" value={input} />}
      {Object.keys(settings).length > 0 && <DataDisclosure summary="Settings" value={settings} />}
    </Section>
  );
}

/** A copy of the reviewed file under another name is one more file that the approval covers, and so stays. */
function unreviewedEffectFiles({ evidence, reviewedFile }: LoopPageData): EvidenceFile[] {
  const isReviewed = ({ sha256, name }: EvidenceFile): boolean =>
    sha256 === reviewedFile?.sha256 && name === reviewedFile.name;
  return evidence.at(-1)?.files.filter((file) => file.use === 'effect' && !isReviewed(file)) ?? [];
}

/** What grows while an agent works comes after what has buttons and links, so that those stay where they are. */
function Sections(data: LoopPageData): VNode {
  const { loop, parent, evidence, timeline, hasChange: hasReview } = data;
  const { id, runs = [], measurements, children } = loop;
  // Its summary would only repeat the effect.
  const isEffectShown = !hasReview && loop.effect !== null && !loop.receipt;
  return (
    <>
      <Heading loop={loop} parent={parent} />
      <Standing loop={loop} files={unreviewedEffectFiles(data)} hasReview={hasReview} />
      <Request loop={loop} />
      {hasReview && <Receipts loop={loop} />}
      {hasReview && <Review loop={loop} />}
      <Section title="Steps">{children.length > 0 && <StepGraph steps={children} />}</Section>
      {!isEffectShown && <Answer loop={loop} />}
      {!hasReview && <Receipts loop={loop} />}
      <Section title="Measure">{measurements && <MeasureChart measurements={measurements} />}</Section>
      {!hasReview && <Checks loop={loop} />}
      <Section title="Agent runs">{runs.length > 0 && <Runs id={id} runs={runs} />}</Section>
      <Section title="Evidence">{evidence.length > 0 && <Evidence id={id} groups={evidence} />}</Section>
      <Section title="Timeline">{timeline.length > 0 && <Timeline timeline={timeline} />}</Section>
    </>
  );
}

export function LoopPage({ params }: PageProps): VNode {
  const live = useLive<LoopPageData>(`loops/${encodeURIComponent(params.id ?? '')}/page`);
  return <Loaded live={live}>{(data) => <Sections {...data} />}</Loaded>;
}
