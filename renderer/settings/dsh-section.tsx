import type { ReactNode } from 'react';
import { mutate } from '../state/mutate';
import { useAction } from '../state/use-action';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { AddressForm, HostLine, SavedAddress } from './connection';
import { Diagnosis } from './diagnosis';
import { hostWords as words } from './dsh-messages';
import { Group, Line } from './parts';
import { ChoiceSetting, TextSetting } from './setting-fields';

export function DshSection(): ReactNode {
  return (
    <>
      <Group>
        <HostLine />
        <SavedAddress />
        <AddressForm />
      </Group>
      <Group title={words.starting}>
        <ChoiceSetting
          name="startHost"
          label={words.startHost}
          about={words.startHostHint}
          choices={words.startHosts}
        />
        <TextSetting
          name="hostCommand"
          label={words.command}
          about={words.commandHint}
          placeholder="dsh"
        />
      </Group>
      <Group title={words.inside}>
        <Integration name="bridge" command="host.setBridge" />
        <Integration name="tools" command="host.setTools" />
      </Group>
      <Diagnosis />
    </>
  );
}

interface IntegrationProps {
  name: 'bridge' | 'tools';
  command: 'host.setBridge' | 'host.setTools';
}

function Integration({ name, command }: IntegrationProps): ReactNode {
  const t = useText();
  const integrations = useQuery('host.integrations', {});
  const installed = integrations.data?.[name] ?? false;
  const changing = useAction();
  const toggle = async (): Promise<void> => {
    await mutate(command, { installed: !installed });
    integrations.reload();
  };
  const label = (
    <span className="row">
      {t(words[name])} {installed && <Badge tone="success">{t(words.installed)}</Badge>}
    </span>
  );
  const unread = integrations.problem && t(integrations.problem.message);
  return (
    <Line label={label} about={t(words[`${name}Hint`])} error={changing.error() ?? unread}>
      <Button
        aria-label={t((installed ? words.removeOne : words.installOne)(words[name]))}
        isPending={changing.pending}
        onPress={() => changing.run(toggle)}
      >
        {t(installed ? words.remove : words.install)}
      </Button>
    </Line>
  );
}
