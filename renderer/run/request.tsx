import { Hand, MessageCircleQuestion } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { optionsOf, requestMessages } from '../../shared/messages/requests';
import type { PendingRequest, Question, RequestAnswer } from '../../shared/run';
import { SECOND } from '../../shared/time';
import { mutate } from '../state/mutate';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useText } from '../state/use-text';
import { useUnsent } from '../state/use-unsent';
import { ActionButton } from '../ui/action-button';
import { lazily } from '../ui/lazily';
import { TextArea } from '../ui/text-field';
import { Checkbox, RadioList } from '../ui/toggles';
import { requestWords as words } from './messages';

const RequestDiff = lazily(async () => (await import('./request-diff')).RequestDiff);

type Reply = Extract<RequestAnswer, { kind: 'reply' }>['answers'][number];

/** The next request appears where the last one was, so a double click must not approve both. */
const ARMING_MS = 500;

interface QuestionProps {
  question: Question;
  reply: Reply;
  onChange: (reply: Reply) => void;
}

function QuestionFields({ question, reply, onChange }: QuestionProps): ReactNode {
  const t = useText();
  const { options, multiple } = question;
  const toggle = (option: string, on: boolean): void => {
    const chosen = (each: string): boolean =>
      each === option ? on : reply.selected.includes(each);
    onChange({ ...reply, selected: options.filter(chosen) });
  };
  return (
    <fieldset className="question stack">
      <legend className="verbatim">{question.text}</legend>
      {multiple &&
        optionsOf(question).map((option) => (
          <Checkbox
            key={option.label}
            {...option}
            isSelected={reply.selected.includes(option.label)}
            onChange={(on) => toggle(option.label, on)}
          />
        ))}
      {!multiple && options.length > 0 && (
        <RadioList
          hideLabel
          label={question.text}
          options={optionsOf(question).map((option) => ({ id: option.label, ...option }))}
          value={reply.selected[0] ?? null}
          onChange={(option) => onChange({ id: reply.id, selected: [option] })}
        />
      )}
      <TextArea
        hideLabel
        rows={1}
        label={t(words.ownWords)}
        placeholder={t(words.ownWords)}
        value={reply.custom ?? ''}
        onChange={(custom) =>
          onChange({
            id: reply.id,
            selected: multiple ? reply.selected : [],
            custom: custom || undefined,
          })
        }
      />
    </fieldset>
  );
}

function TimeLeft({ until }: { until: string }): ReactNode {
  const t = useText();
  const format = useFormat();
  const left = Math.max(SECOND, Date.parse(until) - useNow(SECOND));
  return <span className="small faint">{t(requestMessages.timeLeft(format.duration(left)))}</span>;
}

/** An approval or a question, answered in place. No key approves: that takes a deliberate press. */
export function Request({ runId, request }: { runId: string; request: PendingRequest }): ReactNode {
  const t = useText();
  const [replies, setReplies] = useUnsent<Record<string, Reply>>(`${runId} ${request.id}`, {});
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  const replyTo = ({ id }: Question): Reply => replies[id] ?? { id, selected: [] };
  const send = (answer: RequestAnswer) => (): Promise<unknown> =>
    mutate('runs.answer', { id: runId, request: request.id, answer });

  const approval = request.kind === 'approval';
  const questions = approval ? [] : request.questions;
  const answers = questions.map(replyTo);
  return (
    <section className="request stack">
      <h3 className="row">
        {approval ? <Hand /> : <MessageCircleQuestion />}
        {t(approval ? words.approval(request.tool) : words.question)}
      </h3>
      {approval && request.detail && <pre className="verbatim">{request.detail}</pre>}
      {approval && request.diff !== undefined && (
        <RequestDiff runId={runId} requestId={request.id} named={request.diff} />
      )}
      {questions.map((question) => (
        <QuestionFields
          key={question.id}
          question={question}
          reply={replyTo(question)}
          onChange={(reply) => setReplies({ ...replies, [question.id]: reply })}
        />
      ))}
      <div className="row wrap">
        <ActionButton
          variant="primary"
          isDisabled={
            !armed || answers.some(({ selected, custom }) => !selected.length && !custom?.trim())
          }
          action={send(approval ? { kind: 'approve' } : { kind: 'reply', answers })}
        >
          {t(approval ? words.approve : words.send)}
        </ActionButton>
        <ActionButton action={send({ kind: 'deny' })}>
          {t(approval ? words.deny : words.decline)}
        </ActionButton>
        {request.deniedAt && <TimeLeft until={request.deniedAt} />}
      </div>
    </section>
  );
}
