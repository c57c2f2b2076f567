/** The buttons with which the owner decides about a loop, and what came of pressing one. */

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asksForDecision, type Choice, choicesFor, type Decidable } from './choices.ts';
import { ConfirmButton } from './confirm-button.tsx';
import { Problem } from './parts.tsx';
import { SteadyButton } from './steady-button.tsx';
import { useDraft } from './use-draft.ts';
import { usePost } from './use-post.ts';

export interface ActionBarProps {
  loop: Decidable;
  /** More fields for a rejection's body, such as comments on lines. They count as a reason. */
  rejectWith?: object;
  /** Why Approve is not offered. It is shown in the button's place. */
  withholdApproval?: ComponentChildren;
  /** Reject is not offered, because it would refuse something that is not on screen. */
  withholdRejection?: boolean;
  /** `loop` is no longer up to date, so nothing is offered. */
  isOutdated?: boolean;
  /** Called with the operation, such as `reject`, once the server has carried it out. */
  onDone?(operation: string): void;
}

interface ControlProps {
  choice: Choice;
  text: string;
  isPending: boolean;
  onType(text: string): void;
  onChoose(): void;
}

/** A choice's button, after its field if it has one. */
function Control({ choice, text, isPending, onType, onChoose }: ControlProps): VNode {
  const { label, field, isPrimary, question } = choice;
  if (question) return <ConfirmButton label={label} question={question} isBlocked={isPending} onConfirm={onChoose} />;
  const button = (
    <SteadyButton onPress={onChoose} isPrimary={isPrimary} isBlocked={isPending}>
      {label}
    </SteadyButton>
  );
  if (!field) return button;
  return (
    <span class="with-field">
      <input
        aria-label={field}
        placeholder={field}
        value={text}
        onInput={(event) => onType(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && onChoose()}
      />
      {button}
    </span>
  );
}

const CancelWarning = ({ onConfirm, onDismiss }: { onConfirm(): void; onDismiss(): void }): VNode => (
  <div class="warning actions">
    <span role="alert">With no reason, it is cancelled and does not try again.</span>
    <SteadyButton onPress={onConfirm}>Reject and cancel</SteadyButton>
    <button type="button" onClick={onDismiss}>
      Keep it
    </button>
  </div>
);

const pathOf = ({ operation, target }: Choice): string => `${operation}/${target}`;

export function ActionBar(props: ActionBarProps): VNode {
  const { loop, rejectWith, withholdApproval, withholdRejection, isOutdated, onDone } = props;
  const { post, isPending, error } = usePost();
  // By operation, so that a reason for rejecting never turns up as an answer.
  const [texts, setTexts] = useDraft<Record<string, string>>(`loop ${loop.id}`, {});
  const [outcome, setOutcome] = useState('');
  const [pathToConfirm, setPathToConfirm] = useState<string>();
  const isOffered = ({ operation }: Choice): boolean => !isOutdated && !(withholdRejection && operation === 'reject');
  const choices = choicesFor(loop, rejectWith !== undefined).filter(isOffered);
  const textOf = ({ operation, field }: Choice): string => (field && texts[operation]) || '';
  const lacksReason = (choice: Choice): boolean => choice.mayCancel === true && !textOf(choice).trim() && !rejectWith;
  const unconfirmed = choices.find((choice) => pathOf(choice) === pathToConfirm && lacksReason(choice));

  async function carryOut(choice: Choice): Promise<void> {
    setPathToConfirm(undefined);
    const extra = choice.operation === 'reject' ? rejectWith : undefined;
    if (!(await post(pathOf(choice), { text: textOf(choice), ...extra }))) return;
    const hasUnsentText = choices.some((other) => other !== choice && textOf(other).trim());
    setOutcome(hasUnsentText ? `${choice.outcome} What you typed did not go with it.` : choice.outcome);
    setTexts(() => ({}));
    onDone?.(choice.operation);
  }

  const control = (choice: Choice): VNode => (
    <Control
      key={pathOf(choice)}
      choice={choice}
      text={textOf(choice)}
      isPending={isPending}
      onType={(text) => setTexts((others) => ({ ...others, [choice.operation]: text }))}
      onChoose={() => (lacksReason(choice) ? setPathToConfirm(pathOf(choice)) : carryOut(choice))}
    />
  );
  const withheld = withholdApproval ? <span class="withheld">{withholdApproval}</span> : undefined;
  // An earlier outcome would be read as that of the new question, or of the press that has failed.
  const showsOutcome = !error && !isPending && (isOutdated || !asksForDecision(loop));
  return (
    <div class="action-bar">
      {choices.length > 0 && (
        <div class="actions">
          {choices.map((choice) => (choice.operation === 'approve' && withheld) || control(choice))}
        </div>
      )}
      {unconfirmed && (
        <CancelWarning onConfirm={() => carryOut(unconfirmed)} onDismiss={() => setPathToConfirm(undefined)} />
      )}
      <p class="outcome" role="status">
        {showsOutcome && outcome}
      </p>
      <Problem error={error} />
    </div>
  );
}
