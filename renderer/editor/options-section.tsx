import type { ReactNode } from 'react';
import { isSet, OPTION_GROUPS, OPTIONS, type OptionGroup } from '../../shared/task';
import { useText } from '../state/use-text';
import { Fold, useForm } from './form';
import { optionWords as words } from './options/messages';
import { offeredIn, OptionRows } from './options/option-rows';

// These two stand in the open, beside the rule and the target.
const { start, access, ...FOLDED } = OPTION_GROUPS;

export function OptionsSection(): ReactNode {
  const t = useText();
  const { draft } = useForm();
  return (
    <section className="editor-section options-section">
      <h2>{t(words.heading)}</h2>
      {(Object.keys(FOLDED) as OptionGroup[]).map((group) => {
        const offered = offeredIn(group, draft);
        const set = offered.filter((name) => isSet(draft, name));
        const labels = set.map((name) => t(OPTIONS[name].label));
        const summary = set.length > 0 ? t(words.changed(labels)) : undefined;
        return (
          offered.length > 0 && (
            <Fold key={group} title={t(OPTION_GROUPS[group])} summary={summary} fields={offered}>
              <OptionRows group={group} />
            </Fold>
          )
        );
      })}
    </section>
  );
}
