import type { ReactNode } from 'react';
import { permissionLabel } from '../../shared/messages/runs';
import type { RunSummary } from '../../shared/run';
import { errorOf } from '../../shared/run-states';
import { totalTokens } from '../../shared/token-usage';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { Badge } from '../ui/badge';
import { Fact, PaneSection } from '../ui/pane';
import { evidenceWords as words } from './messages';
import { OutcomeBadge } from './outcome';
import { RunCost } from './run-cost';

export const durationOf = ({ startedAt, finishedAt }: RunSummary): number | null =>
  startedAt && finishedAt ? Math.max(0, Date.parse(finishedAt) - Date.parse(startedAt)) : null;

function Delivery({ run }: { run: RunSummary }): ReactNode {
  const t = useText();
  return (
    <section className="card stack" aria-label={t(words.delivery)}>
      <div className="row">
        <h3 className="grow">{t(words.delivery)}</h3>
        {run.deliveredAt ? (
          <Badge tone="success">{t(words.delivered)}</Badge>
        ) : (
          <Badge>{t(run.sentAt ? words.unconfirmed : words.notSent)}</Badge>
        )}
      </div>
      <dl className="facts">
        <Fact label={t(words.conversation)}>{run.conversationTitle ?? run.conversationId}</Fact>
        <Fact label={t(words.attempt)}>{run.sentAt && run.attempt}</Fact>
        <Fact label={t(words.revision)}>{run.taskRevision}</Fact>
        <Fact label={t(words.request)}>
          {run.requestId && (
            <code className="truncate" title={run.requestId}>
              {run.requestId}
            </code>
          )}
        </Fact>
      </dl>
    </section>
  );
}

function Work({ run }: { run: RunSummary }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { model, tokens } = run;
  const took = durationOf(run);
  const spent = totalTokens(tokens) > 0;
  const kinds = (['input', 'cached', 'output'] as const)
    .filter((kind) => tokens[kind] > 0)
    .map((kind) => `${format.tokens(tokens[kind])} ${t(words.tokenKinds[kind])}`);
  return (
    <section className="card stack" aria-label={t(words.work)}>
      <div className="row">
        <h3 className="grow">{t(words.work)}</h3>
        {run.startedAt ? <OutcomeBadge run={run} /> : <Badge>{t(words.notStarted)}</Badge>}
      </div>
      <dl className="facts">
        <Fact label={t(words.model)}>
          {model && (
            <span title={model.provider}>{[model.model, model.effort].join(' ').trim()}</span>
          )}
        </Fact>
        <Fact label={t(words.permission)}>
          {run.permission && t(permissionLabel(run.permission))}
        </Fact>
        <Fact label={t(words.took)}>{took !== null && format.duration(took)}</Fact>
        <Fact label={t(words.tools)}>{run.startedAt && t(words.toolTally(run.tools))}</Fact>
        <Fact label={t(words.tokens)}>{spent && kinds.join(' · ')}</Fact>
        <Fact label={t(words.cost)}>{spent && <RunCost run={run} />}</Fact>
      </dl>
    </section>
  );
}

/** Delivered and done are separate facts, so each has its own evidence. */
export function Evidence({ run }: { run: RunSummary }): ReactNode {
  return (
    <div className="evidence">
      <Delivery run={run} />
      <Work run={run} />
    </div>
  );
}

const SEND_TONES = { pending: 'neutral', sent: 'success', failed: 'danger' } as const;

export function Sends({ run }: { run: RunSummary }): ReactNode {
  const t = useText();
  const sends = run.sends.map((send) => ({ ...send, error: errorOf(send) }));
  if (sends.length === 0) return null;
  return (
    <PaneSection title={t(words.sends)}>
      {sends.map(({ channelId, channelName, state, attempts, error }) => (
        <p key={channelId} className="row wrap">
          <Badge tone={SEND_TONES[state]}>{t(words.sendStates[state])}</Badge>
          {channelName}
          {attempts > 1 && <span className="small faint">{t(words.attempts(attempts))}</span>}
          {error && <span className="small faint selectable">{t(error)}</span>}
        </p>
      ))}
    </PaneSection>
  );
}
