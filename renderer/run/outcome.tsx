import './run.css';
import {
  Ban,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CircleSlash,
  CircleX,
  Clock,
  Hand,
  Send,
  TimerOff,
  Unplug,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { flagOf, progressOf, reasonMessages, stateLabels } from '../../shared/messages/runs';
import type { RunState, RunSummary } from '../../shared/run';
import { isOpen } from '../../shared/run-states';
import { newsOfChanges } from '../../shared/messages/review';
import { plainWords } from '../../shared/plain-words';
import { verbatim, type Text } from '../../shared/text';
import { useText } from '../state/use-text';
import { Badge, type Tone } from '../ui/badge';
import { words } from './messages';

type Outcome = Pick<RunSummary, 'state' | 'attention'>;
type Look = [Tone, LucideIcon];

const LOOKS: Record<RunState, Look> = {
  waiting: ['neutral', Clock],
  delivering: ['accent', Send],
  running: ['accent', CircleDot],
  'needs-you': ['warning', Hand],
  done: ['success', CircleCheck],
  failed: ['danger', CircleX],
  'timed-out': ['danger', TimerOff],
  cancelled: ['neutral', CircleSlash],
  interrupted: ['danger', Unplug],
  blocked: ['danger', Ban],
  skipped: ['neutral', CircleMinus],
  missed: ['warning', CircleDashed],
};

const flagged = (run: Outcome): boolean => run.state === 'done' && run.attention !== null;

/** A run that is done but flagged never looks green. */
const lookOf = (run: Outcome): Look => (flagged(run) ? ['warning', CircleAlert] : LOOKS[run.state]);

export const toneOf = (run: Outcome): Tone => lookOf(run)[0];

export const outcomeLabel = (run: Outcome): Text =>
  flagged(run) ? words.flagged : stateLabels[run.state];

/** The one line that a list shows under or beside a run's name. */
export function gistOf(run: RunSummary): Text {
  const [request] = run.requests;
  if (request?.kind === 'approval') return verbatim(`${request.tool}: ${request.detail}`);
  if (request?.questions[0]) return verbatim(request.questions[0].text);
  if (run.reason) return reasonMessages[run.reason].label;
  const flag = flagOf(run);
  if (flag) return flag.label;
  const changes = isOpen(run) ? null : newsOfChanges(run);
  if (changes) return changes;
  if (run.excerpt) return verbatim(plainWords(run.excerpt));
  return progressOf(run) ?? stateLabels[run.state];
}

export function OutcomeIcon({ run }: { run: Outcome }): ReactNode {
  const t = useText();
  const [tone, Icon] = lookOf(run);
  return <Icon className="toned" data-tone={tone} role="img" aria-label={t(outcomeLabel(run))} />;
}

export function OutcomeBadge({ run }: { run: Outcome }): ReactNode {
  const t = useText();
  const [tone, icon] = lookOf(run);
  return (
    <Badge tone={tone} icon={icon}>
      {t(outcomeLabel(run))}
    </Badge>
  );
}
