import { useEffect, useRef, type ReactNode } from 'react';
import type { TaskView } from '../../shared/task/view';
import { useCatalog } from '../state/use-catalog';
import { useText } from '../state/use-text';
import { CostEstimate } from './cost-estimate';
import type { Draft } from './draft';
import { EditorBanners } from './editor-banners';
import { EditorHeader } from './editor-header';
import { FormContext } from './form';
import { testWords } from './messages';
import { OptionsSection } from './options-section';
import { PreviewCard } from './preview-card';
import { RuleSection } from './rule-section';
import { RunProgress } from './run-progress';
import { TargetSection } from './target-section';
import { useEditing } from './use-editing';
import { usePreview } from './use-preview';
import { WordsSection } from './words-section';

const INVALID_CONTROL = '[data-invalid] :is(input, textarea, button):not([tabindex="-1"])';

interface EditorProps {
  firstDraft: () => Draft;
  stored: TaskView | null;
}

export function Editor({ firstDraft, stored }: EditorProps): ReactNode {
  const t = useText();
  const editing = useEditing(firstDraft, stored);
  const { draft, problem, testRunId } = editing;
  // A task that ends under an open draft leaves the draft editable, to be saved as a new task.
  const ended = stored?.status === 'ended' && !stored.doneAt && !editing.unsaved;
  const readOnly = ended || stored?.status === 'proposed';
  const preview = usePreview(draft, stored?.id, !ended);
  const form = {
    draft,
    edit: readOnly ? () => undefined : editing.edit,
    problem: problem ?? preview.problem,
    catalog: useCatalog(),
    taskId: stored?.id ?? null,
    nextDueAt: preview.data?.entries.find((entry) => entry.startsAt)?.dueAt ?? null,
    readOnly,
  };

  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const control = problem && body.current?.querySelector<HTMLElement>(INVALID_CONTROL);
    control?.focus({ preventScroll: true });
    control?.scrollIntoView({ block: 'center' });
  }, [problem]);

  return (
    <FormContext value={form}>
      <div className="editor">
        <EditorHeader editing={editing} stored={stored} />
        <EditorBanners editing={editing} stored={stored} />
        <div className="page-body" ref={body}>
          <div className="editor-columns" key={editing.generation}>
            <WordsSection onTemplate={editing.replace} />
            <RuleSection />
            {!ended && !stored?.doneAt && (
              <PreviewCard preview={preview}>
                <CostEstimate testRunId={testRunId ?? undefined} />
              </PreviewCard>
            )}
            <TargetSection />
            <OptionsSection />
          </div>
        </div>
        {testRunId && (
          <div className="test-run">
            <RunProgress
              key={testRunId}
              id={testRunId}
              title={t(testWords.testRun)}
              onClose={editing.closeTest}
            />
          </div>
        )}
      </div>
    </FormContext>
  );
}
