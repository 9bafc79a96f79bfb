import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Text } from '../../shared/text';
import { useText } from '../state/use-text';
import { Banner } from './banner';
import { Button } from './button';
import { Dialog } from './dialog';
import { common } from './messages';

interface Question {
  title: Text;
  body: Text;
  warnings?: Text[];
  action: Text;
  cancel?: Text;
  danger?: boolean;
}

const useAsked = create<(Question & { answer: (yes: boolean) => void }) | null>(() => null);

/** Asks before something that cannot be taken back. A newer question answers an older with no. */
export function confirm(question: Question): Promise<boolean> {
  useAsked.getState()?.answer(false);
  return new Promise((resolve) => {
    const answer = (yes: boolean): void => {
      useAsked.setState(null, true);
      resolve(yes);
    };
    useAsked.setState({ ...question, answer }, true);
  });
}

export function Confirmation(): ReactNode {
  const t = useText();
  const asked = useAsked();
  if (!asked) return null;
  const { title, body, warnings, action, cancel = common.cancel, danger, answer } = asked;
  return (
    <Dialog
      role="alertdialog"
      title={t(title)}
      onClose={() => answer(false)}
      actions={
        <>
          <Button autoFocus={danger} onPress={() => answer(false)}>
            {t(cancel)}
          </Button>
          <Button
            autoFocus={!danger}
            variant={danger ? 'danger' : 'primary'}
            onPress={() => answer(true)}
          >
            {t(action)}
          </Button>
        </>
      }
    >
      {warnings?.map((warning) => (
        <Banner key={warning.en} tone="warning">
          {t(warning)}
        </Banner>
      ))}
      <p className="muted">{t(body)}</p>
    </Dialog>
  );
}
