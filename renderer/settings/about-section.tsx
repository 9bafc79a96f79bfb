import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Text } from '../../shared/text';
import { copy } from '../run/actions';
import { attempt } from '../state/attempt';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { IconButton } from '../ui/button';
import { Unloaded } from '../ui/empty-state';
import { aboutWords as words } from './messages';
import { Group, Line } from './parts';
import { TokenList } from './token-list';

export function AboutSection(): ReactNode {
  const status = useQuery('status', {});
  if (!status.data) return <Unloaded query={status} />;
  return (
    <>
      <Group about={words.tagline}>
        <Fact label={words.version} value={status.data.version} />
        <Fact label={words.home} value={status.data.home} />
        <Fact label={words.api} value={status.data.apiUrl} />
      </Group>
      <TokenList />
    </>
  );
}

function Fact({ label, value }: { label: Text; value: string }): ReactNode {
  const t = useText();
  return (
    <Line label={t(label)} about={<span className="mono selectable">{value}</span>}>
      <IconButton icon={Copy} label={t(words.copy(label))} onPress={() => attempt(copy(value))} />
    </Line>
  );
}
