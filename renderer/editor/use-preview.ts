import { useEffect, useEffectEvent } from 'react';
import type { Preview } from '../../shared/commands/tasks';
import { tried } from '../fields/typed';
import { useNow } from '../state/use-now';
import { useQuery, type Query } from '../state/use-query';
import { useSettled } from '../state/use-settled';
import { timingOf, type Draft } from './draft';

export function usePreview(draft: Draft, taskId: string | undefined, on: boolean): Query<Preview> {
  const rule = useSettled(draft.rule);
  const typed = useSettled(draft.timing);
  const timing = tried(() => timingOf(typed));
  const preview = useQuery('tasks.preview', on ? { rule, timing: timing.value, taskId } : null);
  const now = useNow();
  const reload = useEffectEvent(preview.reload);
  // What comes next depends on the time, and "in ten minutes" moves with it.
  useEffect(() => reload(), [now]);
  return timing.problem ? { ...preview, data: undefined, problem: timing.problem } : preview;
}
