import './steps.css';
import {
  Bell,
  Bot,
  CornerDownRight,
  FoldVertical,
  MessageSquare,
  MessageSquareOff,
  UserRound,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import { Fragment, memo, useLayoutEffect, useRef, type ReactNode } from 'react';
import { workLabels } from '../../shared/messages/runs';
import { mishapOf, stepLabel, stepWords } from '../../shared/messages/steps';
import type { RunSummary } from '../../shared/run';
import { isOpen } from '../../shared/run-states';
import { totalTokens } from '../../shared/token-usage';
import type { Step } from '../../shared/step';
import { gapBefore } from '../../shared/step-limits';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { Badge } from '../ui/badge';
import { useSteps } from './use-steps';

const ICONS: Record<Step['kind'], LucideIcon> = {
  text: MessageSquare,
  call: Wrench,
  result: CornerDownRight,
  start: Bot,
  end: Bot,
  compaction: FoldVertical,
  told: Bell,
  steer: UserRound,
  unheard: MessageSquareOff,
};
const INDENT_PX = 14;
/** A reader this near the end is taken along as steps come. */
const NEAR_END_PX = 40;

const StepRow = memo(function StepRow({ step }: { step: Step }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { kind, at, subagent, depth, text, tokens, outcome } = step;
  const Icon = ICONS[kind];
  const mishap = mishapOf(step);
  return (
    <li data-kind={kind} style={{ marginInlineStart: depth * INDENT_PX }}>
      <div className="row">
        <Icon className="faint" />
        {subagent && <bdi className="truncate muted">{subagent}</bdi>}
        <bdi className="step-label">{t(stepLabel(step))}</bdi>
        {mishap && <Badge tone={outcome === 'failed' ? 'danger' : 'warning'}>{t(mishap)}</Badge>}
        <span className="step-facts faint">
          {tokens && `${t(workLabels.tokens(format.tokens(totalTokens(tokens))))} · `}
          <time dateTime={at}>{format.clock(at)}</time>
        </span>
      </div>
      {text && <p className={`verbatim selectable ${step.tool ? 'mono' : ''}`}>{text}</p>}
    </li>
  );
});

/** What the agent and its subagents have said and done, as plain text. */
export function Steps({ run }: { run: RunSummary }): ReactNode {
  const t = useText();
  const steps = useSteps(run.id);
  const scroller = useRef<HTMLOListElement>(null);
  const follows = useRef(isOpen(run));
  useLayoutEffect(() => {
    if (follows.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [steps]);

  if (!steps) return null;
  const { items, steering } = steps;
  if (items.length + steering.length === 0)
    return <p className="small faint">{t(isOpen(run) ? stepWords.noneYet : stepWords.none)}</p>;
  return (
    <ol
      ref={scroller}
      className="steps"
      aria-label={t(stepWords.title)}
      tabIndex={0}
      onScroll={({ currentTarget: list }) => {
        follows.current = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
      }}
    >
      {items.map((step, index) => {
        const gap = gapBefore(step, items[index - 1]?.number ?? 0);
        return (
          <Fragment key={step.number}>
            {gap > 0 && <li className="steps-gap faint">{t(stepWords.leftOut(gap))}</li>}
            <StepRow step={step} />
          </Fragment>
        );
      })}
      {steering.map((words, index) => (
        <li key={`steering ${index}`} data-kind="steer">
          <div className="row muted">
            <UserRound className="faint" />
            {t(stepWords.onItsWay)}
          </div>
          <p className="verbatim selectable">{words}</p>
        </li>
      ))}
    </ol>
  );
}
