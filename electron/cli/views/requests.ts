import { shortDuration } from '../../../shared/duration';
import { approvalText, questionText, requestMessages } from '../../../shared/messages/requests';
import type { PendingRequest, RunSummary } from '../../../shared/run';
import { SECOND } from '../../../shared/time';
import { call } from '../connection';
import { say, words } from '../language';

/** All that is needed to decide each of a run's requests. */
export const requestTexts = (run: RunSummary): Promise<string[]> =>
  Promise.all(
    run.requests.map(async (request) =>
      [await asked(run.id, request), ...timeLeft(request)].join('\n'),
    ),
  );

async function asked(id: string, request: PendingRequest): Promise<string> {
  if (request.kind === 'question')
    return request.questions
      .map((it) => `${words('Asks', '提问')}: ${questionText(it)}`)
      .join('\n');
  const opening = `${words('Asks to use', '请求使用')} ${request.tool}: `;
  if (request.diff === undefined) return opening + approvalText(request);
  const diff = await call('runs.diff', { id, request: request.id });
  return diff === null
    ? `${opening}${approvalText(request)}\n${say(requestMessages.notCompared)}`
    : opening + approvalText({ ...request, diff: diff || say(requestMessages.noChange) });
}

function timeLeft({ deniedAt }: PendingRequest): string[] {
  if (!deniedAt) return [];
  const seconds = Math.max(0, Date.parse(deniedAt) - Date.now()) / SECOND;
  return [say(requestMessages.timeLeft(shortDuration(seconds)))];
}
