import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Channel, ChannelStatus } from '../../shared/channel';
import { attempt } from '../state/attempt';
import { mutate } from '../state/mutate';
import { useOverview } from '../state/store';
import { useAction } from '../state/use-action';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button, IconButton } from '../ui/button';
import { confirm } from '../ui/confirm';
import { toast } from '../ui/toast';
import { ChannelDialog } from './channel-dialog';
import { channelWords as words, levelNames, serviceNames } from './channel-messages';
import { settingsWords } from './messages';
import { Group, Line } from './parts';

export function ChannelsSection(): ReactNode {
  const t = useText();
  const { channels } = useOverview().settings;
  const { data: statuses } = useQuery('channels.list', {});
  const [editing, setEditing] = useState<{ channel?: Channel } | null>(null);
  return (
    <>
      <Group about={words.intro}>
        {channels.length === 0 && <Line label={t(words.none)} about={t(words.noneAdvice)} />}
        {channels.map((channel) => (
          <ChannelLine
            key={channel.id}
            channel={channel}
            status={statuses?.find(({ id }) => id === channel.id)}
            onEdit={() => setEditing({ channel })}
          />
        ))}
      </Group>
      <div className="setting-actions">
        <Button icon={Plus} onPress={() => setEditing({})}>
          {t(words.add)}
        </Button>
      </div>
      {editing && <ChannelDialog {...editing} onClose={() => setEditing(null)} />}
    </>
  );
}

interface ChannelLineProps {
  channel: Channel;
  status?: ChannelStatus;
  onEdit: () => void;
}

function ChannelLine({ channel, status, onEdit }: ChannelLineProps): ReactNode {
  const t = useText();
  const format = useFormat();
  const { id, name, kind, level, allTasks } = channel;
  const { failure, pending = 0 } = status ?? {};
  const facts = [
    serviceNames[kind],
    levelNames[level],
    ...(allTasks ? [words.allTasks] : []),
    ...(pending > 0 ? [words.pending(pending)] : []),
  ];
  const failing = failure && t(words.failingSince(format.dateTime(failure.since), failure.problem));
  const sending = useAction();
  const test = async (): Promise<void> => {
    await mutate('channels.test', { id });
    toast(words.sent(name));
  };
  const remove = async (): Promise<void> => {
    const question = { title: words.removeQuestion(name), body: words.removeWarning };
    if (await confirm({ ...question, action: settingsWords.remove, danger: true })) {
      await mutate('channels.remove', { id });
    }
  };
  return (
    <Line label={name} about={facts.map(t).join(' · ')} error={sending.error() ?? failing}>
      <Button isPending={sending.pending} onPress={() => sending.run(test)}>
        {t(words.test)}
      </Button>
      <IconButton
        icon={Pencil}
        label={t(words.edit(name))}
        onPress={() => {
          sending.clear();
          onEdit();
        }}
      />
      <IconButton icon={Trash2} label={t(words.remove(name))} onPress={() => attempt(remove())} />
    </Line>
  );
}
