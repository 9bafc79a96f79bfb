// A service's output ends up in journals that others read, so it holds no prompt and no answer.
import { reasonMessages, stateLabels } from '../../shared/messages/runs';
import type { Notice } from '../../shared/notice';
import { isOpen, type RunSummary } from '../../shared/run';
import { toIso } from '../../shared/time';
import type { Engine } from '../engine/engine';
import { say, words } from './language';
import { oneLine } from './terminal';

function runLine({ id, taskName, state, reason }: RunSummary): string {
  const why = reason ? ` (${say(reasonMessages[reason].label)})` : '';
  return `${say(stateLabels[state])}${why}: ${taskName}  [${id}]`;
}

/** Only the title, since a body may quote a task or an agent. */
const noticeLine = ({ id, title }: Notice): string =>
  `${words('Notice', '通知')}: ${say(title)}  [${id}]`;

/** Gives a line for each outcome, request and notice, and for the notices raised `since`. */
export function followOutcomes(
  { events, notices }: Pick<Engine, 'events' | 'notices'>,
  since: number,
  write: (line: string) => void,
): void {
  const log = (line: string): void => write(`${toIso(Date.now())}  ${oneLine(line)}`);
  for (const notice of notices.all().reverse())
    if (Date.parse(notice.raisedAt) >= since) log(noticeLine(notice));
  events.on('notice', (notice) => log(noticeLine(notice)));
  events.on('run', (run, _task, before) => {
    if (run.state === 'needs-you' || (!isOpen(run) && run.state !== before)) log(runLine(run));
  });
}
