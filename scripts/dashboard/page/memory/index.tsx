/** The rules and facts that go into briefs, and what `loop remember` can do to them. */

import './style.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ListedMemory } from '../../lists/shapes.ts';
import { ConfirmButton } from '../shared/confirm-button.tsx';
import { Loaded, LoopLink, Section, Time } from '../shared/parts.tsx';
import { SteadyButton } from '../shared/steady-button.tsx';
import { TextForm } from '../shared/text-form.tsx';
import { type Changer, useChanger } from '../shared/use-changer.tsx';
import { useLive } from '../shared/use-live.ts';
import { visible } from '../shared/visible.tsx';

interface Group {
  title: string;
  meaning: string;
  holds(memory: ListedMemory): boolean;
}

const GROUPS: Group[] = [
  { title: 'Proposed', meaning: 'None is used until you keep it.', holds: ({ proposed }) => Boolean(proposed) },
  { title: 'Rules', meaning: 'Each is in every brief, word for word.', holds: (each) => each.pinned && !each.proposed },
  {
    title: 'Facts',
    meaning: 'Each is in the briefs that it bears on.',
    holds: (each) => !each.pinned && !each.proposed,
  },
];

const SOURCES = new Map([
  ['tests', 'a check that passed'],
  ['note', 'your note'],
  ['answer', 'your answer'],
  ['follow-up', 'a follow-up'],
]);

/** The owner may have edited the file, so its kind, its loop and its date can be anything. */
function Source({ memory: { source, source_title, workspace } }: { memory: ListedMemory }): VNode {
  const place = workspace && ` · for ${workspace}`;
  if (!source) return <small>From you{place}</small>;
  return (
    <small>
      From {SOURCES.get(source.kind) ?? source.kind} in{' '}
      {source_title ? <LoopLink loop={{ id: source.loop, title: source_title }} /> : `loop ${source.loop}`}
      {' · '}
      {Number.isNaN(Date.parse(source.at)) ? source.at : <Time at={source.at} />}
      {place}
    </small>
  );
}

function MemoryRow({ memory, changer: { change, isPending } }: { memory: ListedMemory; changer: Changer }): VNode {
  const pathTo = (verb: string): string => `memories/${encodeURIComponent(memory.id)}/${verb}`;
  return (
    <li class="actions">
      <div class="memory-text">
        <p class="prose">{visible(memory.text)}</p>
        <Source memory={memory} />
      </div>
      {memory.proposed && (
        <SteadyButton
          isPrimary
          isBlocked={isPending}
          onPress={() => change(pathTo('keep'), {}, () => 'Kept as a fact.')}
        >
          Keep
        </SteadyButton>
      )}
      <ConfirmButton
        label="Forget"
        question={memory.proposed ? 'Forget this proposal?' : 'Forget this? No later brief will have it.'}
        isBlocked={isPending}
        onConfirm={() => change(pathTo('forget'), {}, () => 'Forgotten.')}
      />
    </li>
  );
}

function MemoryGroup({ group, all, changer }: { group: Group; all: ListedMemory[]; changer: Changer }): VNode | null {
  const memories = all.filter(group.holds);
  if (!memories.length) return null;
  return (
    <Section title={group.title}>
      <p class="quiet">{group.meaning}</p>
      <ul class="rows memory-rows">
        {memories.map((memory) => (
          <MemoryRow key={memory.id} memory={memory} changer={changer} />
        ))}
      </ul>
    </Section>
  );
}

export function MemoryPage(): VNode {
  const live = useLive<ListedMemory[]>('memories');
  const changer = useChanger();
  const [pinned, setPinned] = useState(false);
  return (
    <>
      <h1>Memory</h1>
      <TextForm
        label="Something to remember"
        example="Staging is on port 8443"
        button="Remember"
        isPending={changer.isPending}
        onSend={(text) => changer.change('memories', { text, pinned }, () => (pinned ? 'Pinned.' : 'Remembered.'))}
      >
        <label>
          <input type="checkbox" checked={pinned} onChange={(event) => setPinned(event.currentTarget.checked)} />
          Pin it as a rule
        </label>
      </TextForm>
      {changer.outcome}
      <Loaded live={live}>
        {(all) =>
          all.length ? (
            GROUPS.map((group) => <MemoryGroup key={group.title} group={group} all={all} changer={changer} />)
          ) : (
            <p class="quiet">Nothing is remembered.</p>
          )
        }
      </Loaded>
    </>
  );
}
