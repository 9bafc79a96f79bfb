import { useState } from 'react';
import type { Problem } from '../../shared/refusal';
import type { TaskView } from '../../shared/task/view';
import { call, problemOf } from '../state/bridge';
import { concerns } from '../state/concerns';
import { mutate } from '../state/mutate';
import { navigate, useLeaveGuard } from '../state/navigation';
import { same } from '../../shared/same';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useProblem } from '../state/use-problem';
import { toast } from '../ui/toast';
import { asShown, draftOf, type Draft } from './draft';
import { editorWords as words } from './messages';
import { saveDraft } from './save';

export interface Editing {
  draft: Draft;
  /** Changes when the whole draft is replaced, so that controls forget what they held. */
  generation: number;
  unsaved: boolean;
  busy: 'saving' | 'testing' | null;
  problem: Problem | null;
  testRunId: string | null;
  edit: (changes: Partial<Draft>) => void;
  replace: (draft: Draft) => void;
  save: () => void;
  saveAsNew: () => void;
  overwrite: () => void;
  reload: () => void;
  test: () => void;
  closeTest: () => void;
}

/** A draft and all that can be done with it. `stored` follows the task while it is edited. */
export function useEditing(firstDraft: () => Draft, stored: TaskView | null): Editing {
  const format = useFormat();
  const now = useNow();
  const [base, setBase] = useState(stored);
  const [first] = useState(firstDraft);
  const [draft, setDraft] = useState(first);
  const [generation, setGeneration] = useState(0);
  const [busy, setBusy] = useState<Editing['busy']>(null);
  const [problem, setProblem] = useProblem();
  const [testRunId, setTestRunId] = useState<string | null>(null);
  const unsaved = !same(draft, base ? draftOf(base) : first);
  useLeaveGuard(unsaved);

  const replace = (next: Draft): void => {
    setDraft(next);
    setProblem(null);
    setGeneration(generation + 1);
  };
  const adopt = (task: TaskView): void => {
    setBase(task);
    replace(draftOf(task));
  };
  if (!unsaved && base && stored && stored.revision > base.revision) adopt(stored);

  const work = (kind: Editing['busy'], action: () => Promise<unknown>) => (): void => {
    if (busy) return;
    setBusy(kind);
    setProblem(null);
    action()
      .catch((error: unknown) => setProblem(problemOf(error)))
      .finally(() => setBusy(null));
  };
  const latest = async (): Promise<TaskView | null> => base && call('tasks.get', { id: base.id });
  const saveOver = async (task: TaskView | null): Promise<void> => {
    const { name, next } = await saveDraft(draft, task);
    toast(words.saved(name, next && format.when(next.startsAt, now)));
    navigate({ view: 'tasks' }, { force: true });
  };

  return {
    draft,
    generation,
    unsaved,
    busy,
    problem,
    testRunId,
    replace,
    edit(changes) {
      setDraft((current) => ({ ...current, ...changes }));
      if (problem && concerns(problem, Object.keys(changes))) setProblem(null);
    },
    save: work('saving', () => saveOver(base)),
    saveAsNew: work('saving', () => saveOver(null)),
    overwrite: work('saving', async () => saveOver(await latest())),
    reload: work('saving', () => latest().then((task) => task && adopt(task))),
    test: work('testing', async () => {
      setTestRunId((await mutate('tasks.test', { ...asShown(draft), taskId: base?.id })).id);
    }),
    closeTest: () => setTestRunId(null),
  };
}
