import { useState, type ReactNode } from 'react';
import { BOUNDS } from '../../shared/calendar/parse-schedule';
import type { RuleInput } from '../../shared/task/rule';
import { concerns } from '../state/concerns';
import { useText } from '../state/use-text';
import { TextArea } from '../ui/text-field';
import { Row, useForm } from './form';
import { withWords } from './rule-draft';
import { ruleWords as words } from './rule-messages';

/** One box for any rule that `--when` takes. It shows the problems that no other control does. */
export function RuleWords(props: { hasZone: boolean; hasBounds: boolean }): ReactNode {
  const t = useText();
  const { draft, edit, problem, errorAt } = useForm();
  const { rule } = draft;
  // Emptying the box brings back the form as it was.
  const [left, setLeft] = useState<RuleInput | null>(null);
  const change = (text: string): void => {
    const form = rule.kind === 'text' ? left : rule;
    setLeft(form);
    edit({ rule: text === '' && form ? form : withWords(rule, text, form ?? rule) });
  };
  const shown = [...(props.hasZone ? ['zone'] : []), ...(props.hasBounds ? BOUNDS : [])];
  const isElsewhere =
    problem &&
    concerns(
      problem,
      shown.map((field) => `rule.${field}`),
    );
  return (
    <Row>
      <TextArea
        className="wide"
        rows={1}
        label={t(words.inWords)}
        placeholder={t(words.inWordsExample)}
        value={rule.kind === 'text' ? rule.text : ''}
        onChange={change}
        error={rule.kind === 'text' && !isElsewhere ? errorAt('rule') : null}
      />
    </Row>
  );
}
