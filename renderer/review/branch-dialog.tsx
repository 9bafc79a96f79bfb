import { useId, useState, type ReactNode } from 'react';
import type { Diff } from '../../shared/commands/reviews';
import type { Landing } from '../../shared/landing';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { useAction } from '../state/use-action';
import { useText } from '../state/use-text';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Form } from '../ui/form';
import { common } from '../ui/messages';
import { TextField } from '../ui/text-field';
import { Checkbox } from '../ui/toggles';
import { decisionWords as words } from './messages';
import { pathList } from './standing';

interface BranchDialogProps {
  id: string;
  goal: Landing['goal'];
  /** As it is on screen. No other change is sent. */
  diff: Diff;
  onClose: () => void;
}

/** Makes a branch, and for a pull request pushes it too. */
export function BranchDialog({ id, goal, diff, onClose }: BranchDialogProps): ReactNode {
  const t = useText();
  const form = useId();
  const action = useAction();
  const [name, setName] = useState(diff.review.branch ?? '');
  const [withUncommitted, setWithUncommitted] = useState(false);
  const [withUnpushed, setWithUnpushed] = useState(false);
  const title = t(goal === 'branch' ? words.branch : words.request);

  async function submit(): Promise<void> {
    const patchHash = diff.review.patchHash ?? undefined;
    const input = { id, name: name.trim() || undefined, patchHash, withUncommitted };
    if (goal === 'branch') await mutate('review.branch', input);
    else {
      const { landing } = await mutate('review.pr', { ...input, withUnpushed });
      if (landing?.url && !landing.opened) await call('desktop.openLink', { url: landing.url });
    }
    onClose();
  }

  return (
    <Dialog
      title={title}
      onClose={onClose}
      actions={
        <>
          <Button onPress={onClose}>{t(action.pending ? common.close : common.cancel)}</Button>
          <Button variant="primary" type="submit" form={form} isPending={action.pending}>
            {title}
          </Button>
        </>
      }
    >
      <Form id={form} isPending={action.pending} onSubmit={() => action.run(submit)}>
        <p className="muted">{t(goal === 'branch' ? words.branchAbout : words.requestAbout)}</p>
        <TextField
          autoFocus
          mono
          label={t(words.name)}
          placeholder={t(words.automatic)}
          value={name}
          onChange={setName}
        />
        {diff.buildsOn.length > 0 && (
          <Checkbox
            label={t(words.withUncommitted)}
            description={t(words.buildsOn(pathList(diff.buildsOn)))}
            isSelected={withUncommitted}
            onChange={setWithUncommitted}
          />
        )}
        {action.problem && (
          <Banner tone="danger">
            <span className="verbatim">{action.error()}</span>
          </Banner>
        )}
        {(withUnpushed || action.error('withUnpushed')) && (
          <Checkbox
            label={t(words.withUnpushed)}
            isSelected={withUnpushed}
            onChange={setWithUnpushed}
          />
        )}
      </Form>
    </Dialog>
  );
}
