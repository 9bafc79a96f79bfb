import { useState, type ReactNode } from 'react';
import { Refusal } from '../../shared/refusal';
import { hostStates } from '../shell/messages';
import { HOST_TONES } from '../shell/status';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { inBrowser, useOverview } from '../state/store';
import { useAction } from '../state/use-action';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { Form } from '../ui/form';
import { TextField } from '../ui/text-field';
import { connectionWords as words } from './dsh-messages';
import { Line } from './parts';

interface ConnectingProps {
  /** Done before DSH is started or looked for. */
  before?: () => Promise<void>;
}

/** How the connection stands, and the next thing to do about it. */
export function HostLine({ before }: ConnectingProps): ReactNode {
  const t = useText();
  const format = useFormat();
  const { state, origin, startedByBelfry, loginExpiresAt, problem } = useOverview().host;
  const starting = useAction();
  const start = async (): Promise<void> => {
    await before?.();
    await mutate('host.start', {});
  };
  const facts = [
    origin,
    startedByBelfry && t(words.startedByBelfry),
    loginExpiresAt && t(words.loginExpires(format.day(loginExpiresAt))),
  ];
  const label = (
    <span className="row" data-tone={HOST_TONES[state]} role="status">
      <span className="status-dot" />
      {t(hostStates[state])}
    </span>
  );
  const about = (
    <>
      {state === 'connected' && <p className="selectable">{facts.filter(Boolean).join(' · ')}</p>}
      {problem && <p className="selectable host-problem">{t(problem)}</p>}
    </>
  );
  const error = state === 'connected' ? null : starting.error();
  return (
    <Line label={label} about={about} error={problem && error === t(problem) ? null : error}>
      {state === 'connected' && !inBrowser && (
        <Button onPress={() => attempt(call('desktop.openHost', {}))}>{t(words.open)}</Button>
      )}
      {state !== 'connected' && state !== 'login-needed' && (
        <Button
          isPending={starting.pending || state === 'starting'}
          onPress={() => starting.run(start)}
        >
          {t(words.start)}
        </Button>
      )}
    </Line>
  );
}

/** Takes the line that `dsh web` printed. Left empty, it has Belfry look for a host. */
export function AddressForm({ before }: ConnectingProps): ReactNode {
  const t = useText();
  const [address, setAddress] = useState('');
  const connecting = useAction();
  const connect = async (): Promise<void> => {
    await before?.();
    const { state } = await mutate('host.connect', { address: address.trim() || null });
    // The line holds a token, which should not stay on screen.
    if (state === 'connected') setAddress('');
    else if (!address.trim())
      throw new Refusal(
        'unavailable',
        state === 'login-needed' ? hostStates[state] : words.notFound,
      );
  };
  return (
    <Form className="address-form" onSubmit={() => connecting.run(connect)}>
      <TextField
        mono
        label={t(words.address)}
        placeholder="dsh web: http://127.0.0.1:3080/?token=…"
        description={t(words.addressHint)}
        value={address}
        onChange={setAddress}
        error={connecting.error()}
      />
      <Button
        type="submit"
        variant={address ? 'primary' : 'secondary'}
        isPending={connecting.pending}
      >
        {t(address ? words.connect : words.lookAgain)}
      </Button>
    </Form>
  );
}

/** The address that was pasted. Looking for DSH keeps it. */
export function SavedAddress(): ReactNode {
  const t = useText();
  const { hostUrl } = useOverview().settings;
  const forget = (): Promise<unknown> => mutate('host.connect', { address: null, forget: true });
  if (hostUrl === null) return null;
  return (
    <Line label={t(words.saved)} about={hostUrl}>
      <ActionButton action={forget}>{t(words.forget)}</ActionButton>
    </Line>
  );
}
