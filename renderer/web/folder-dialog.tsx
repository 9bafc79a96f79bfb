import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { common } from '../ui/messages';
import { TextField } from '../ui/text-field';
import { words } from './messages';

type Answer = (path: string | null) => void;

const useAsked = create<{ answer: Answer | null }>(() => ({ answer: null }));

/** A browser's own dialog would show the wrong machine's folders. */
export const askForFolder = (): Promise<string | null> =>
  new Promise((answer) => useAsked.setState({ answer }));

export function FolderDialog(): ReactNode {
  const t = useText();
  const { answer } = useAsked();
  const [path, setPath] = useState('');
  if (!answer) return null;
  const close: Answer = (chosen) => {
    useAsked.setState({ answer: null });
    answer(chosen);
  };
  const choose = (): void => close(path.trim() || null);
  return (
    <Dialog
      title={t(words.folder)}
      onClose={() => close(null)}
      actions={
        <>
          <Button onPress={() => close(null)}>{t(common.cancel)}</Button>
          <Button variant="primary" isDisabled={!path.trim()} onPress={choose}>
            {t(words.choose)}
          </Button>
        </>
      }
    >
      <div onKeyDown={({ key }) => key === 'Enter' && choose()}>
        <TextField mono autoFocus label={t(words.folderPath)} value={path} onChange={setPath} />
      </div>
    </Dialog>
  );
}
