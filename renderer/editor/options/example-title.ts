import { parseRule } from '../../../shared/task/read-rule';
import { toIso } from '../../../shared/time';
import { checkTitleTemplate, renderTitle } from '../../../shared/title';
import { tried } from '../../fields/typed';
import type { Draft } from '../draft';

/** The title that a run due at `dueAt` would get. Null without a template or a readable rule. */
export function exampleTitle(
  draft: Draft,
  dueAt: number,
  now: number,
  deviceZone: string,
): string | null {
  if (draft.title === null) return null;
  checkTitleTemplate(draft.title);
  const { value: rule } = tried(() => parseRule(draft.rule, { now, deviceZone }));
  if (!rule) return null;
  const task = { ...draft, rule, id: '…', createdAt: toIso(now) };
  const zone = rule.zone ?? deviceZone;
  return renderTitle(task, { dueAt, startedAt: dueAt, conversationId: '…', zone });
}
