import './first-run.css';
import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { bridgeWords } from '../../shared/messages/bridge';
import type { Text } from '../../shared/text';
import { FoundStores } from '../import/found-stores';
import { ImportDialog } from '../import/import-dialog';
import { AddressForm, HostLine } from '../settings/connection';
import { hostWords } from '../settings/dsh-messages';
import { generalWords } from '../settings/messages';
import { Line } from '../settings/parts';
import { SwitchSetting } from '../settings/setting-fields';
import { updateSettings, useSetting } from '../settings/use-setting';
import { attempt } from '../state/attempt';
import { mutate } from '../state/mutate';
import { inBrowser, useOverview } from '../state/store';
import { useAction } from '../state/use-action';
import { useConnected } from '../state/use-catalog';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { PageHeader } from '../ui/page';
import { Switch } from '../ui/toggles';
import { FirstTask } from './first-task';
import { words } from './messages';

/** One page, in any order, and every step may be left out. */
export function FirstRun(): ReactNode {
  const t = useText();
  const connected = useConnected();
  const { startAtLogin, bridge } = useOverview().settings;
  const startHost = useSetting('startHost');
  const found = useQuery('import.discover', {});
  const stores = found.data ?? [];
  // The step stays, ticked, once nothing is left to import.
  const [offered, setOffered] = useState(false);
  if (!offered && stores.length > 0) setOffered(true);
  const [importing, setImporting] = useState<string | null>(null);
  const [taskId, setTaskId] = useState<string | null>(null);
  const [run] = useQuery('runs.browse', taskId ? { taskId, limit: 1 } : null).data?.items ?? [];
  const firstRun = run?.taskId === taskId ? run : undefined;

  const choosing = useAction();
  // The user may go on before the setting has followed.
  const [chosen, setChosen] = useState<boolean | null>(null);
  function chooseBridge(installed: boolean): void {
    setChosen(installed);
    choosing.run(() => mutate('host.setBridge', { installed }));
  }
  // DSH is not touched until the user goes on with the switch left on.
  const acceptBridge = async (): Promise<void> => {
    if (chosen !== null || bridge !== 'ask') return;
    const installing = mutate('host.setBridge', { installed: true });
    // A failure is shown, and holds nothing else up.
    attempt(installing);
    await Promise.allSettled([installing]);
  };

  const leave = (
    <Button
      variant={firstRun ? 'primary' : 'ghost'}
      onPress={() => attempt(acceptBridge().then(() => updateSettings({ firstRunDone: true })))}
    >
      {t(firstRun ? words.finish : words.skip)}
    </Button>
  );
  return (
    <>
      <PageHeader title={t(words.welcome)} actions={leave} />
      <div className="page-body">
        <div className="first-run">
          <p className="first-run-tagline">{t(words.tagline)}</p>
          <ol>
            <Step
              title={words.connect}
              hint={connected ? null : words.connectHint}
              done={connected}
            >
              <HostLine before={acceptBridge} />
              <Switch
                label={t(words.addBridge)}
                description={t(bridgeWords.about)}
                isSelected={chosen ?? bridge !== 'no'}
                onChange={chooseBridge}
                error={choosing.error()}
              />
              {!connected && <AddressForm before={acceptBridge} />}
            </Step>
            <Step
              title={words.keepRunning}
              done={inBrowser ? startHost.value === 'yes' : startAtLogin}
            >
              {!inBrowser && (
                <SwitchSetting
                  name="startAtLogin"
                  label={generalWords.startAtLogin}
                  about={generalWords.startAtLoginHint}
                />
              )}
              <Switch
                label={t(hostWords.startHost)}
                description={t(hostWords.startHostHint)}
                isSelected={startHost.value === 'yes'}
                onChange={(on) => startHost.onChange(on ? 'yes' : 'no')}
                error={startHost.error}
              />
            </Step>
            {offered && (
              <Step title={words.bringOver} done={stores.length === 0}>
                <FoundStores stores={stores} onReview={setImporting} />
                {stores.length === 0 && <Line label={t(words.broughtOver)} />}
              </Step>
            )}
            <Step title={words.tryTask} done={firstRun?.state === 'done'}>
              <FirstTask
                scheduled={taskId !== null}
                run={firstRun}
                onScheduled={setTaskId}
                beforeUsingHost={acceptBridge}
              />
            </Step>
          </ol>
        </div>
      </div>
      {importing !== null && (
        <ImportDialog
          path={importing}
          onClose={() => {
            setImporting(null);
            found.reload();
          }}
        />
      )}
    </>
  );
}

interface StepProps {
  title: Text;
  hint?: Text | null;
  done: boolean;
  children: ReactNode;
}

function Step({ title, hint, done, children }: StepProps): ReactNode {
  const t = useText();
  return (
    <li className="step" data-done={done || undefined}>
      <span className="step-mark">{done && <Check role="img" aria-label={t(words.done)} />}</span>
      <div className="row wrap">
        <h2>{t(title)}</h2>
        {hint && <p className="faint small">{t(hint)}</p>}
      </div>
      <div className="setting-list">{children}</div>
    </li>
  );
}
