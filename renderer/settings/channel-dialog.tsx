import { useId, useState, type ReactNode } from 'react';
import {
  CHANNEL_FIELDS,
  type Channel,
  type ChannelKind,
  type EndpointField,
  type TypedEndpoint,
} from '../../shared/channel';
import { optionsOf } from '../fields/options';
import { readBack } from '../state/changes';
import { mutate } from '../state/mutate';
import { useLeaveGuard } from '../state/navigation';
import { useAction } from '../state/use-action';
import { useText } from '../state/use-text';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Form } from '../ui/form';
import { common } from '../ui/messages';
import { Select } from '../ui/select';
import { TextField } from '../ui/text-field';
import { Checkbox, Segmented } from '../ui/toggles';
import { channelWords as words, fieldWords, levelNames, serviceNames } from './channel-messages';
import { settingsWords } from './messages';

interface ChannelDialogProps {
  /** The one to change. Its address and secret never reach the window. */
  channel?: Channel;
  onSaved?: (channel: Channel) => void;
  onClose: () => void;
}

/** What "remove the saved secret" takes away. */
const FORGOTTEN: EndpointField[] = ['secret', 'user'];

export function ChannelDialog({ channel, onSaved, onClose }: ChannelDialogProps): ReactNode {
  const t = useText();
  const form = useId();
  const [kind, setKind] = useState<ChannelKind>(channel?.kind ?? 'feishu');
  const [name, setName] = useState(channel?.name ?? '');
  const [level, setLevel] = useState(channel?.level ?? 'all');
  const [allTasks, setAllTasks] = useState(channel?.allTasks ?? false);
  const [typed, setTyped] = useState<TypedEndpoint>({});
  const [forget, setForget] = useState(false);
  const fields = CHANNEL_FIELDS[kind];
  const hasStored = channel?.kind === kind;
  const mayForget = hasStored && kind !== 'telegram' && fields.includes('secret') && !typed.secret;
  const isForgotten = (field: EndpointField): boolean =>
    mayForget && forget && FORGOTTEN.includes(field);

  useLeaveGuard(Object.values(typed).some(Boolean));
  const saving = useAction();
  const save = async (): Promise<void> => {
    const endpoint = fields.map(
      (field) => [field, typed[field] || (isForgotten(field) ? '' : undefined)] as const,
    );
    const saved = await mutate('channels.save', {
      id: channel?.id,
      kind,
      name: name.trim() || t(serviceNames[kind]),
      level,
      allTasks,
      ...Object.fromEntries(endpoint),
    });
    await readBack();
    onSaved?.(saved);
    onClose();
  };
  const actions = (
    <>
      <Button onPress={onClose}>{t(common.cancel)}</Button>
      <Button variant="primary" type="submit" form={form} isPending={saving.pending}>
        {t(settingsWords.save)}
      </Button>
    </>
  );
  return (
    <Dialog title={t(channel ? words.edit(channel.name) : words.add)} {...{ onClose, actions }}>
      <Form id={form} isPending={saving.pending} onSubmit={() => saving.run(save)}>
        <p className="faint small">{t(words.writeOnly)}</p>
        <Select
          label={t(words.service)}
          options={optionsOf(serviceNames, t)}
          value={kind}
          onChange={setKind}
        />
        <TextField
          label={t(words.name)}
          placeholder={t(serviceNames[kind])}
          value={name}
          onChange={setName}
          error={saving.error('name')}
        />
        {fields.map((field) => {
          const { label, example } = fieldWords(kind, field);
          const kept = field === 'url' ? words.kept : words.secretKept;
          return (
            <TextField
              key={field}
              type={field === 'secret' ? 'password' : 'text'}
              label={t(label)}
              placeholder={hasStored && !isForgotten(field) ? t(kept) : example}
              value={typed[field] ?? ''}
              onChange={(value) => setTyped({ ...typed, [field]: value })}
              error={saving.error(field)}
            />
          );
        })}
        {mayForget && (
          <Checkbox label={t(words.forgetSecret)} isSelected={forget} onChange={setForget} />
        )}
        <Segmented
          label={t(words.level)}
          options={optionsOf(levelNames, t)}
          value={level}
          onChange={setLevel}
        />
        <Checkbox
          label={t(words.allTasks)}
          description={t(words.allTasksAbout)}
          isSelected={allTasks}
          onChange={setAllTasks}
        />
        {saving.problem && !saving.error('name', ...fields) && (
          <Banner tone="danger">{saving.error()}</Banner>
        )}
      </Form>
    </Dialog>
  );
}
