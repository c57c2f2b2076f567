/** The work that repeats, and what `loop schedule` can do to it. */

import './style.css';
import type { ComponentChildren, VNode } from 'preact';
import type { ScheduleView } from '../../../../schemas/generated/types.ts';
import type { ListedSchedule, ScheduleAdded } from '../../lists/shapes.ts';
import { ConfirmButton } from '../shared/confirm-button.tsx';
import { plural } from '../shared/format.ts';
import { Badge, Loaded, LoopLink, Time } from '../shared/parts.tsx';
import { withQuery } from '../shared/router.ts';
import { useSettings } from '../shared/settings.ts';
import { SteadyButton } from '../shared/steady-button.tsx';
import { TextForm } from '../shared/text-form.tsx';
import { type Changer, useChanger } from '../shared/use-changer.tsx';
import { useLive } from '../shared/use-live.ts';

const NextRun = ({ schedule: { finished, next_at } }: { schedule: ListedSchedule }): VNode => {
  if (finished) return <span class="badge cancelled">finished</span>;
  if (!next_at) return <span class="badge waiting">paused</span>;
  return (
    <span>
      Next <Time at={next_at} />
    </span>
  );
};

function Runs({ schedule: { name, runs, total_runs, last_at, outcome } }: { schedule: ListedSchedule }): VNode {
  // An instant that made a loop has that loop's status, of one word, as its outcome.
  const wasSkipped = outcome?.includes(' ');
  return (
    <ul class="schedule-runs" aria-label="Latest runs">
      {wasSkipped && last_at && (
        <li class="quiet">
          <Time at={last_at} /> {outcome}
        </li>
      )}
      {runs.map((run) => (
        <li key={run.id}>
          <a href={`#/loop/${run.id}`}>
            <Time at={run.moved_at} /> <Badge loop={run} />
          </a>
        </li>
      ))}
      <li class="quiet">
        {total_runs > runs.length && (
          <a href={withQuery('#/loops', { schedule: name })}>All {plural(total_runs, 'run')}</a>
        )}
        {!total_runs && 'It has not run yet.'}
      </li>
    </ul>
  );
}

const describeStart = ([schedule]: ScheduleView): ComponentChildren => (
  <>
    Started <a href={`#/loop/${schedule?.loop}`}>a run of {schedule?.name}</a>. The next cycle works on it.
  </>
);

function ScheduleCard({ schedule, changer }: { schedule: ListedSchedule; changer: Changer }): VNode {
  const { name, title, timing_in_words, paused, finished, is_configured } = schedule;
  const { change, isPending } = changer;
  const pathTo = (verb: string): string => `schedules/${encodeURIComponent(name)}/${verb}`;
  const togglePause = (): Promise<boolean> =>
    change(pathTo(paused ? 'resume' : 'pause'), {}, () => `${paused ? 'Resumed' : 'Paused'} ${name}.`);
  return (
    <article class="card schedule" aria-label={name}>
      <header>
        <h3>{title}</h3>
        <NextRun schedule={schedule} />
      </header>
      <p class="schedule-timing">{timing_in_words}</p>
      <small>{is_configured ? `${name} · to change or remove it, edit config/loops.yaml` : name}</small>
      <div class="actions">
        <SteadyButton onPress={() => change(pathTo('run'), {}, describeStart)} isBlocked={isPending}>
          Run now
        </SteadyButton>
        {!finished && (
          <SteadyButton key={paused ? 'resume' : 'pause'} onPress={togglePause} isBlocked={isPending}>
            {paused ? 'Resume' : 'Pause'}
          </SteadyButton>
        )}
        {!is_configured && (
          <ConfirmButton
            label="Remove"
            question="Remove this schedule for good? Its past runs stay."
            isBlocked={isPending}
            onConfirm={() => change(pathTo('remove'), {}, () => `Removed ${name}.`)}
          />
        )}
      </div>
      <Runs schedule={schedule} />
    </article>
  );
}

const describeAddition = ({ loop, added }: ScheduleAdded): ComponentChildren =>
  added ? (
    `Added ${added.name}, which runs ${added.timing_in_words}.`
  ) : (
    <>
      It has not been added yet. {loop.why} See <LoopLink loop={loop} />
    </>
  );

export function SchedulesPage(): VNode {
  const live = useLive<ListedSchedule[]>('schedules');
  const changer = useChanger();
  const { zone } = useSettings();
  return (
    <>
      <h1>Schedules</h1>
      <p class="quiet">Times are in {zone}.</p>
      <TextForm
        label="A new schedule"
        example="every weekday at 8 remind me to stretch"
        button="Add"
        isPending={changer.isPending}
        onSend={(text) => changer.change('schedules', { text }, describeAddition)}
      />
      {changer.outcome}
      <Loaded live={live}>
        {(schedules) =>
          schedules.length ? (
            schedules.map((schedule) => <ScheduleCard key={schedule.name} schedule={schedule} changer={changer} />)
          ) : (
            <p class="quiet">Nothing repeats yet.</p>
          )
        }
      </Loaded>
    </>
  );
}
