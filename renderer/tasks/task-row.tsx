import { Bell, GitBranch, PencilLine, Play, TriangleAlert } from 'lucide-react';
import { memo, type HTMLAttributes, type MouseEvent, type ReactNode } from 'react';
import { OPTIONS } from '../../shared/task';
import type { TaskSummary } from '../../shared/task/view';
import { attempt } from '../state/attempt';
import { useOverview } from '../state/store';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { IconButton } from '../ui/button';
import { Checkbox } from '../ui/toggles';
import { canRun, openTask, runNow } from './actions';
import { valueWords, words } from './messages';
import { useRuleSentence } from './rule-sentence';
import { TaskMenu } from './task-menu';
import { OutcomeStrip, TaskHealth } from './task-status';

function KindMark({ task }: { task: TaskSummary }): ReactNode {
  const t = useText();
  const marks = [
    [task.target.kind === 'notification', Bell, valueWords.targets.notification],
    [task.worktree, GitBranch, OPTIONS.worktree.about],
    [
      task.permission === 'workspace-write',
      PencilLine,
      OPTIONS.permission.choices['workspace-write'],
    ],
  ] as const;
  const mark = marks.find(([applies]) => applies);
  if (!mark) return null;
  const [, Icon, label] = mark;
  return (
    <span className="kind-mark" role="img" aria-label={t(label)} title={t(label)}>
      <Icon />
    </span>
  );
}

function NextRun({ task, now }: { task: TaskSummary; now: number }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { paused } = useOverview();
  const { status, next, pausedUntil, doneAt } = task;
  if (status === 'paused' && pausedUntil && pausedUntil !== 'resumed-by-hand') {
    return <small>{t(words.pausedUntil(format.brief(pausedUntil, now)))}</small>;
  }
  if (doneAt) return <small>{t(words.happenedAt(format.brief(doneAt, now)))}</small>;
  if (status !== 'active') return null;
  if (!next) return paused && <small>{t(words.allPaused)}</small>;
  const { startsAt } = next;
  return (
    <>
      <time dateTime={startsAt} title={format.dateTime(startsAt)}>
        {format.when(startsAt, now)}
      </time>
      <small>{format.relative(startsAt, now)}</small>
    </>
  );
}

interface CellsProps {
  task: TaskSummary;
  now: number;
  /** Only the cursor's row has its buttons in the tab order. */
  atCursor: boolean;
  selected: boolean;
  onToggle: (task: TaskSummary) => void;
}

/** Scrolling draws every row again, and these are too many to draw each time. */
const Cells = memo(function Cells({ task, now, atCursor, selected, onToggle }: CellsProps) {
  const t = useText();
  const sentence = useRuleSentence(task.rule, task.leaderName);
  const warnings = task.warnings.map(t).join(' ');
  return (
    <>
      <div role="gridcell" className="task-select">
        <Checkbox
          hideLabel
          excludeFromTabOrder
          label={t(words.select(task.name))}
          isSelected={selected}
          onChange={() => onToggle(task)}
        />
      </div>
      <div role="gridcell" className="task-name">
        <span className="row">
          <span className="truncate">{task.name}</span>
          <KindMark task={task} />
        </span>
        <small className="row" title={`${sentence}\n${warnings}`.trim()}>
          <span className="truncate">{sentence}</span>
          {warnings && (
            <span className="task-warning row">
              <TriangleAlert />
              <span className="truncate">{warnings}</span>
            </span>
          )}
        </small>
      </div>
      <div role="gridcell" className="task-next">
        <NextRun task={task} now={now} />
      </div>
      <div role="gridcell" className="task-health">
        <TaskHealth task={task} />
      </div>
      <div role="gridcell" className="task-recent">
        <OutcomeStrip task={task} tabStop={atCursor} />
      </div>
      <div role="gridcell" className="task-buttons">
        {canRun(task) && (
          <IconButton
            size="small"
            icon={Play}
            label={t(words.runNow)}
            shortcut="r"
            excludeFromTabOrder={!atCursor}
            onPress={() => attempt(runNow(task.id))}
          />
        )}
        <TaskMenu task={task} tabStop={atCursor} />
      </div>
    </>
  );
});

export function TaskRow({
  row,
  ...cells
}: CellsProps & { row: HTMLAttributes<HTMLElement> }): ReactNode {
  const { task, selected } = cells;
  const open = ({ target, currentTarget }: MouseEvent): void => {
    // A click in the row's menu bubbles here too, through its portal.
    const inRow = target instanceof Element && currentTarget.contains(target);
    if (inRow && !target.closest('button, .task-select')) openTask(task);
  };
  return (
    <div {...row} aria-selected={selected} data-status={task.status} onClick={open}>
      <Cells {...cells} />
    </div>
  );
}
