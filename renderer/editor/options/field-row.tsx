import type { ReactNode } from 'react';
import type { ZodNumber } from 'zod';
import type { OptionName } from '../../../shared/task';
import { changedOptions } from '../../../shared/task/edit';
import { editOf, valueIn, type OptionField } from '../../../shared/task/fields';
import { CountField, TokenField } from '../../fields/count-field';
import { DurationField } from '../../fields/duration-field';
import { NumberField } from '../../fields/number-field';
import { optionsOf } from '../../fields/options';
import { useEarlier } from '../../fields/use-earlier';
import { useRange } from '../../fields/use-range';
import { useOverview } from '../../state/store';
import { useText } from '../../state/use-text';
import { Select } from '../../ui/select';
import { TextArea, TextField } from '../../ui/text-field';
import { Checkbox, Segmented } from '../../ui/toggles';
import { Row, useForm } from '../form';

const MOST_SEGMENTS = 3;

interface FieldProps {
  name: OptionName;
  field: OptionField;
  /** In place of the table's words for an empty field. */
  placeholder?: string;
}

/** The control that a field's kind calls for. */
export function FieldRow({ name, field, placeholder }: FieldProps): ReactNode {
  const t = useText();
  const range = useRange();
  const { currency } = useOverview().settings.prices;
  const { draft, edit, errorAt } = useForm();
  const { kind, part, clearable } = field;
  const value = valueIn(draft[name], field);
  const hint = field.hint && t(field.hint);
  const error = errorAt(part === null ? name : `${name}.${part}`);
  // A command that is emptied and typed anew keeps the limits that were set beside it.
  const earlier = useEarlier(draft[name] !== null, draft[name]);
  const set = (to: unknown): void => {
    const before = { ...draft, [name]: earlier(true) ?? null };
    edit(changedOptions(before, { [name]: editOf(field, to) }));
  };
  const common = { label: t(field.label), onChange: set, error };
  const typed = { ...common, placeholder: placeholder ?? (field.unset && t(field.unset)) };

  switch (kind) {
    case 'switch':
      return (
        <Row caption={common.label}>
          <Checkbox {...common} label={t(field.about)} description={hint} isSelected={!!value} />
        </Row>
      );
    case 'choice': {
      const choice = { ...common, options: optionsOf(field.choices ?? {}, t) };
      return (
        <Row hint={hint}>
          {choice.options.length > MOST_SEGMENTS ? (
            <Select {...choice} className="long" value={value as string} />
          ) : (
            <Segmented {...choice} value={value as string} />
          )}
        </Row>
      );
    }
    case 'count':
    case 'tokens': {
      const Count = kind === 'count' ? CountField : TokenField;
      return (
        <Row hint={hint}>
          <Count
            {...typed}
            value={value as number | null}
            onClear={clearable ? () => set(null) : undefined}
            error={error && range.count(field.schema as ZodNumber)}
          />
        </Row>
      );
    }
    case 'money':
      return (
        <Row hint={hint}>
          <NumberField
            {...typed}
            className="medium"
            unit={currency}
            value={value as number | null}
            onClear={() => set(null)}
          />
        </Row>
      );
    case 'duration':
      return (
        <Row hint={hint}>
          <DurationField
            {...common}
            seconds={value as number}
            error={error && range.duration(field.schema as ZodNumber)}
          />
        </Row>
      );
    case 'text':
    case 'command': {
      const words = {
        ...typed,
        className: 'wide',
        description: hint,
        value: (value as string | null) ?? '',
        onChange: (to: string) => set(to === '' && clearable ? null : to),
      };
      return (
        <Row>
          {kind === 'text' ? <TextField {...words} /> : <TextArea {...words} mono rows={1} />}
        </Row>
      );
    }
  }
}
