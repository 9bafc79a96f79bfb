import './tasks.css';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { healthLabels, reasonMessages, statusLabels } from '../../shared/messages/runs';
import type { Health, TaskSummary } from '../../shared/task/view';
import { outcomeLabel, toneOf } from '../run/outcome';
import { navigate } from '../state/navigation';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { Badge, type Tone } from '../ui/badge';
import { words } from './messages';

const HEALTH_TONES: Record<Health['state'], Tone> = {
  'on-time': 'success',
  queued: 'neutral',
  progressing: 'accent',
  stalled: 'warning',
  'needs-you': 'warning',
  blocked: 'danger',
  failing: 'danger',
};

export function TaskHealth({ task }: { task: TaskSummary }): ReactNode {
  const t = useText();
  const { state, reason } = task.health;
  if (task.pausedByFailures) return <Badge tone="danger">{t(words.pausedByFailures)}</Badge>;
  if (task.status !== 'active' && ['on-time', 'failing', 'blocked'].includes(state)) {
    return <Badge>{t(statusLabels[task.status])}</Badge>;
  }
  const why = reason && reasonMessages[reason];
  return (
    <span
      className="health"
      data-tone={HEALTH_TONES[state]}
      title={why ? `${t(why.label)}\n${t(why.advice)}` : undefined}
    >
      <span>{t(healthLabels[state])}</span>
      {why && <small className="truncate">{t(why.label)}</small>}
    </span>
  );
}

const STRIP_LENGTH = 10;

/** The latest outcomes, the newest on the right. Height tells them apart as well as colour. */
export function OutcomeStrip({
  task,
  tabStop,
}: {
  task: TaskSummary;
  tabStop: boolean;
}): ReactNode {
  const t = useText();
  const format = useFormat();
  const recent = task.recent.slice(0, STRIP_LENGTH);
  const outcomes = recent.map((run) => t(outcomeLabel(run))).join(', ');
  const slots = Array.from({ length: STRIP_LENGTH }, (_, index) => recent[index]).reverse();
  return (
    <Button
      className="strip"
      aria-label={t(outcomes ? words.recentOf(outcomes) : words.neverRan)}
      excludeFromTabOrder={!tabStop}
      onPress={() => navigate({ view: 'records', taskId: task.id })}
    >
      {slots.map((run, index) => (
        <span
          key={index}
          data-tone={run && toneOf(run)}
          title={run && `${t(outcomeLabel(run))} · ${format.dateTime(run.dueAt)}`}
        />
      ))}
    </Button>
  );
}
