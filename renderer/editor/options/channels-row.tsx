import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { OPTIONS } from '../../../shared/task';
import { ChannelDialog } from '../../settings/channel-dialog';
import { channelWords } from '../../settings/channel-messages';
import { useOverview } from '../../state/store';
import { useText } from '../../state/use-text';
import { Button } from '../../ui/button';
import { ToggleGroup } from '../../ui/toggles';
import { Row, useForm } from '../form';
import { optionWords as words } from './messages';

export function ChannelsRow(): ReactNode {
  const t = useText();
  const { draft, edit, errorAt } = useForm();
  const { channels } = useOverview().settings;
  const [adding, setAdding] = useState(false);
  const removed = draft.channels.filter((id) => !channels.some((channel) => channel.id === id));
  const serving = channels.filter(({ allTasks }) => allTasks).map(({ name }) => name);
  const options = [
    ...channels.map(({ id, name }) => ({ id, label: name })),
    ...removed.map((id) => ({ id, label: t(words.removedChannel) })),
  ];
  return (
    <Row caption={options.length === 0 ? t(OPTIONS.channels.label) : undefined}>
      {options.length > 0 && (
        <ToggleGroup
          label={t(OPTIONS.channels.label)}
          options={options}
          description={serving.length > 0 ? t(channelWords.servingAll(serving)) : undefined}
          value={draft.channels}
          onChange={(chosen) => edit({ channels: chosen })}
          error={errorAt('channels')}
        />
      )}
      <Button variant="ghost" icon={Plus} onPress={() => setAdding(true)}>
        {t(words.addChannel)}
      </Button>
      {adding && (
        <ChannelDialog
          onSaved={({ id }) => edit({ channels: [...draft.channels, id] })}
          onClose={() => setAdding(false)}
        />
      )}
    </Row>
  );
}
