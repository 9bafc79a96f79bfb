import { Bot, SquareTerminal, Target } from 'lucide-react';
import type { ReactNode } from 'react';
import { workLabels } from '../../shared/messages/runs';
import type { WorkItem } from '../../shared/run';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { Badge } from '../ui/badge';
import { PaneSection } from '../ui/pane';

const ICONS = { goal: Target, subagent: Bot, job: SquareTerminal };
const TONES = { running: 'accent', done: 'success', failed: 'danger', stopped: 'neutral' } as const;
const INDENT_PX = 22;

/** What a run set going beside its own turns. The labels are the model's words. */
export function WorkTree({ work }: { work: WorkItem[] }): ReactNode {
  const t = useText();
  const format = useFormat();
  if (work.length === 0) return null;
  return (
    <PaneSection title={t(workLabels.title)}>
      <ul className="work-tree" aria-label={t(workLabels.title)}>
        {work.map(({ kind, label, depth, state, tokens }, index) => {
          const Icon = ICONS[kind];
          return (
            <li
              key={index}
              className="row"
              aria-level={depth}
              style={{ paddingInlineStart: (depth - 1) * INDENT_PX }}
            >
              <Icon className="faint" />
              <span className="muted">{t(workLabels.kinds[kind])}</span>
              <bdi className="grow truncate selectable" title={label}>
                {label}
              </bdi>
              {tokens !== null && (
                <span className="faint">{t(workLabels.tokens(format.tokens(tokens)))}</span>
              )}
              <Badge tone={TONES[state]}>{t(workLabels.states[state])}</Badge>
            </li>
          );
        })}
      </ul>
    </PaneSection>
  );
}
