import { useState, type ReactNode } from 'react';
import type { ModelCatalog, ModelChoice } from '../../../shared/host';
import { OPTIONS } from '../../../shared/task';
import { useEarlier } from '../../fields/use-earlier';
import { useText } from '../../state/use-text';
import { Select, type Option } from '../../ui/select';
import { TextField } from '../../ui/text-field';
import { Row, useForm } from '../form';
import { optionWords as words } from './messages';

const INHERIT = 'inherit';

const keyOf = ({ provider, model }: Omit<ModelChoice, 'effort'>): string => `${provider}/${model}`;

/** A saved choice that DSH no longer lists stays on show, and is never swapped for another. */
const including = (options: Option[], id: string): Option[] =>
  options.some((option) => option.id === id) ? options : [...options, { id, label: id }];

export function PresetRow(): ReactNode {
  const t = useText();
  const { draft, edit, errorAt, catalog } = useForm();
  const preset = {
    className: 'long',
    label: t(OPTIONS.preset.label),
    value: draft.preset,
    onChange: (id: string) => edit({ preset: id }),
    error: errorAt('preset'),
  };
  const presets = catalog.presets.map(({ id, name, enforcesReadOnly }) => ({
    id,
    label: name === id ? id : `${name} (${id})`,
    description: enforcesReadOnly ? undefined : t(words.cannotReadOnly),
    disabled: !enforcesReadOnly && draft.permission === 'read-only',
  }));
  return (
    <Row>
      {presets.length > 0 ? (
        <Select {...preset} options={including(presets, draft.preset)} />
      ) : (
        <TextField {...preset} />
      )}
    </Row>
  );
}

export function ModelRows(): ReactNode {
  const { models } = useForm().catalog;
  return models.length > 0 ? <ListedModel models={models} /> : <TypedModel />;
}

function ListedModel({ models }: { models: ModelCatalog }): ReactNode {
  const t = useText();
  const { draft, edit, errorAt } = useForm();
  const { model } = draft;
  const key = model ? keyOf(model) : INHERIT;
  const listed = (id: string): ModelCatalog[number] | undefined =>
    models.find((entry) => keyOf(entry) === id);
  const options = [
    { id: INHERIT, label: t(words.defaultModel) },
    ...models.map((entry) => ({ id: keyOf(entry), label: entry.name, description: keyOf(entry) })),
  ];
  const efforts = [
    { id: INHERIT, label: t(words.defaultEffort) },
    ...(listed(key)?.efforts ?? []).map((id) => ({ id, label: id })),
  ];
  const earlier = useEarlier(key, model);
  const choose = (id: string): void => {
    const entry = listed(id);
    if (id === key) return;
    const fresh = entry ? { provider: entry.provider, model: entry.model, effort: null } : null;
    edit({ model: earlier(id) ?? fresh });
  };
  return (
    <>
      <Row hint={model && t(words.modelHint)}>
        <Select
          className="long"
          label={t(OPTIONS.model.label)}
          options={including(options, key)}
          value={key}
          onChange={choose}
          error={errorAt('model.effort') ? null : errorAt('model')}
        />
      </Row>
      {model && (
        <Row>
          <Select
            className="long"
            label={t(words.effort)}
            options={including(efforts, model.effort ?? INHERIT)}
            value={model.effort ?? INHERIT}
            onChange={(id) => edit({ model: { ...model, effort: id === INHERIT ? null : id } })}
            error={errorAt('model.effort')}
          />
        </Row>
      )}
    </>
  );
}

function TypedModel(): ReactNode {
  const t = useText();
  const { draft, edit, errorAt } = useForm();
  const { model } = draft;
  const [typed, setTyped] = useState(model ? keyOf(model) : '');
  const change = (value: string): void => {
    setTyped(value);
    const [provider = '', ...name] = value.split('/').map((part) => part.trim());
    const effort = model?.effort ?? null;
    edit({ model: value.trim() ? { provider, model: name.join('/'), effort } : null });
  };
  return (
    <>
      <Row>
        <TextField
          className="wide"
          label={t(OPTIONS.model.label)}
          placeholder={t(words.modelPlaceholder)}
          value={typed}
          onChange={change}
          error={errorAt('model') && t(words.modelForm)}
        />
      </Row>
      {model && (
        <Row>
          <TextField
            className="long"
            label={t(words.effort)}
            placeholder={t(words.defaultEffort)}
            value={model.effort ?? ''}
            onChange={(effort) => edit({ model: { ...model, effort: effort.trim() || null } })}
          />
        </Row>
      )}
    </>
  );
}
