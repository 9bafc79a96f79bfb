import type { ReactNode } from 'react';
import { OPTIONS } from '../../../shared/task';
import { tried } from '../../fields/typed';
import { useOverview } from '../../state/store';
import { useNow } from '../../state/use-now';
import { useSettled } from '../../state/use-settled';
import { useText } from '../../state/use-text';
import { TextField } from '../../ui/text-field';
import { Row, useForm } from '../form';
import { exampleTitle } from './example-title';
import { optionWords as words } from './messages';

export function TitleRow(): ReactNode {
  const t = useText();
  const now = useNow();
  const { deviceZone } = useOverview();
  const { draft, edit, errorAt, nextDueAt } = useForm();
  const { label, about, unset } = OPTIONS.title;
  const settled = useSettled(draft);
  const dueAt = nextDueAt === null ? now : Date.parse(nextDueAt);
  const { value, problem } = tried(() => exampleTitle(settled, dueAt, now, deviceZone));
  return (
    <Row>
      <TextField
        className="wide"
        label={t(label)}
        placeholder={unset && t(unset)}
        description={t(value ? words.titleExample(value) : about)}
        value={draft.title ?? ''}
        onChange={(title) => edit({ title: title || null })}
        error={errorAt('title') ?? (problem && t(problem.message))}
      />
    </Row>
  );
}
