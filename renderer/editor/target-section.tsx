import { useState, type ReactNode } from 'react';
import { workspaceOf, type Target } from '../../shared/task';
import { CountField, TokenField } from '../fields/count-field';
import { optionsOf } from '../fields/options';
import { useEarlier } from '../fields/use-earlier';
import { WorkspaceField } from '../fields/workspace-field';
import { useConnected } from '../state/use-catalog';
import { useText } from '../state/use-text';
import { Segmented } from '../ui/toggles';
import { ConversationRow } from './conversation-row';
import { targetOfKind } from './draft';
import { Row, useForm } from './form';
import { targetWords as words } from './messages';
import { OptionRows } from './options/option-rows';

export function TargetSection(): ReactNode {
  const t = useText();
  const connected = useConnected();
  const { draft, edit, errorAt, catalog } = useForm();
  const { target } = draft;
  const [lastWorkspace, setLastWorkspace] = useState('');
  const earlier = useEarlier(target.kind, target);
  const changeKind = (kind: Target['kind']): void => {
    const workspace = workspaceOf(target) ?? lastWorkspace;
    const next = earlier(kind) ?? targetOfKind(kind, target, workspace);
    setLastWorkspace(workspace);
    edit({ target: 'workspace' in next ? { ...next, workspace } : next });
  };
  return (
    <section className="editor-section">
      <h2>{t(words.heading)}</h2>
      <Row hint={t(words.about[target.kind])}>
        <Segmented
          label={t(words.target)}
          options={optionsOf(words.kinds, t)}
          value={target.kind}
          onChange={changeKind}
        />
      </Row>
      {target.kind === 'existing' && <ConversationRow id={target.conversationId} />}
      {'workspace' in target && (
        <>
          <Row hint={!connected && t(words.noHost)}>
            <WorkspaceField
              label={t(words.workspace)}
              workspaces={catalog.workspaces}
              value={target.workspace}
              onChange={(workspace) => edit({ target: { ...target, workspace } })}
              error={errorAt('target.workspace')}
            />
          </Row>
          {target.kind === 'rolling' && <RenewalRow target={target} />}
        </>
      )}
      <OptionRows group="access" />
    </section>
  );
}

function RenewalRow({ target }: { target: Extract<Target, { kind: 'rolling' }> }): ReactNode {
  const t = useText();
  const { edit, errorAt } = useForm();
  const limit = (key: keyof typeof target.renewAfter) => {
    const set = (count?: number): void =>
      edit({ target: { ...target, renewAfter: { ...target.renewAfter, [key]: count } } });
    return {
      hideLabel: true,
      label: `${t(words.renewAfter)}: ${t(words.renewUnits[key])}`,
      unit: t(words.renewUnits[key]),
      placeholder: '–',
      value: target.renewAfter[key],
      onChange: set,
      onClear: () => set(),
      error: errorAt(`target.renewAfter.${key}`),
    };
  };
  return (
    <Row caption={t(words.renewAfter)} hint={t(words.renewHint)}>
      <CountField className="short" {...limit('runs')} />
      <CountField className="short" {...limit('days')} />
      <TokenField {...limit('tokens')} />
    </Row>
  );
}
