import * as z from 'zod';
import type { PendingRequest, RequestAnswer } from '../../../../shared/run';
import { shortened } from '../../../../shared/shortened';
import { HostRefusal, type FileChange } from '../host';
import { callText, changeIn } from './log/call-words';
import type { OpenCall } from './log/tool-calls';
import { lenient } from './replies';

export const approvalSchema = z.object({
  toolName: z.string(),
  /** Only the 0.1 dialect has it, and wants it back. */
  approvalId: lenient(z.string()),
  callId: lenient(z.string()),
  reason: lenient(z.string()),
});

const questionSchema = z.object({
  id: z.string(),
  question: z.string(),
  detail: lenient(z.string()),
  options: lenient(z.array(z.object({ label: z.string(), description: lenient(z.string()) }))),
  multiSelect: lenient(z.boolean()),
});
export const questionsSchema = z.object({ questions: z.array(questionSchema) });

/** An approval or a set of questions, as DSH states it. */
export type HostRequest = { id: string; sessionId: string } & (
  z.output<typeof approvalSchema> | z.output<typeof questionsSchema>
);

interface QuestionAnswer {
  id: string;
  selected: string[];
  custom?: string;
}

export type Verdict =
  | { kind: 'approval'; outcome: 'allowed-once' | 'rejected' }
  | { kind: 'answers'; answers: QuestionAnswer[] }
  | { kind: 'dismissal'; message: string };

const MAX_DETAIL = 10_000;

const marked = (mark: string, text: string): string[] =>
  text === ''
    ? []
    : text
        .replace(/\r?\n$/, '')
        .split(/\r?\n/)
        .map((line) => mark + line);

const callOf = (request: HostRequest, calls: readonly OpenCall[]): OpenCall | undefined =>
  'questions' in request ? undefined : calls.find((call) => call.id === request.callId);

export function changeAskedBy(request: HostRequest, calls: readonly OpenCall[]): FileChange | null {
  const call = callOf(request, calls);
  return call ? changeIn(call) : null;
}

/** DSH's approval names only the tool, so what would be run is taken from the call in the log. */
export function describeRequest(request: HostRequest, calls: readonly OpenCall[]): PendingRequest {
  if ('questions' in request) {
    const questions = request.questions.map((question) => ({
      id: question.id,
      text: [question.question, question.detail].filter(Boolean).join('\n\n'),
      options: question.options?.map((option) => option.label) ?? [],
      descriptions: question.options?.map((option) => option.description ?? '') ?? [],
      multiple: question.multiSelect ?? false,
    }));
    return { kind: 'question', id: request.id, questions };
  }
  const call = callOf(request, calls);
  const detail = shortened(
    [request.reason, call && callText(call)].filter(Boolean).join('\n'),
    MAX_DETAIL,
  );
  const change = changeAskedBy(request, calls);
  const lines = change && [...marked('-', change.replaces ?? ''), ...marked('+', change.text)];
  const diff = lines && { diff: shortened(lines.join('\n'), MAX_DETAIL) };
  return { kind: 'approval', id: request.id, tool: request.toolName, detail, ...diff };
}

export function verdictOn(request: HostRequest, answer: RequestAnswer): Verdict {
  if (!('questions' in request)) {
    if (answer.kind === 'reply') throw badAnswer('An approval is either approved or denied');
    return { kind: 'approval', outcome: answer.kind === 'approve' ? 'allowed-once' : 'rejected' };
  }
  if (answer.kind === 'approve') throw badAnswer('A question takes a reply, not an approval');
  if (answer.kind === 'deny') return { kind: 'dismissal', message: 'The question was dismissed' };
  const stray = answer.answers.find(({ id }) => !request.questions.some((each) => each.id === id));
  if (stray) throw badAnswer('The reply answers a question that was not asked');
  const answers = request.questions.map((question) =>
    fitAnswer(
      question,
      answer.answers.find(({ id }) => id === question.id),
    ),
  );
  return { kind: 'answers', answers };
}

/** DSH takes only the labels it offered, and a single choice or free text but not both. */
function fitAnswer(
  question: z.output<typeof questionSchema>,
  given: QuestionAnswer | undefined,
): QuestionAnswer {
  const words = [...new Set(given?.selected), given?.custom?.trim() ?? ''].filter(Boolean);
  const offered = (word: string): boolean =>
    (question.multiSelect === true || words.length === 1) &&
    (question.options ?? []).some((option) => option.label === word);
  const custom = words.filter((word) => !offered(word)).join('\n');
  return {
    id: question.id,
    selected: [...new Set(words.filter(offered))],
    ...(custom && { custom }),
  };
}

export function badAnswer(message: string): HostRefusal {
  return new HostRefusal('bad-answer', message);
}
