import { KeyRound, WifiOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useApp } from '../state/store';
import { useText } from '../state/use-text';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Form } from '../ui/form';
import { TextField } from '../ui/text-field';
import { codeIn } from './address-bar';
import { FolderDialog } from './folder-dialog';
import { logIn } from './login';
import { words } from './messages';
import { useSession } from './session';

function LoggedOut(): ReactNode {
  const t = useText();
  const { problem } = useSession();
  const [link, setLink] = useState('');
  const submit = (): void => {
    const code = codeIn(link);
    if (code) void logIn(code);
    else useSession.setState({ problem: words.notALink });
  };
  return (
    <main className="logged-out">
      <EmptyState icon={KeyRound} title={t(words.loggedOut)}>
        {t(words.howToLogIn)}
      </EmptyState>
      <Form onSubmit={submit}>
        {problem && <Banner tone="warning">{t(problem)}</Banner>}
        <TextField mono type="password" label={t(words.link)} value={link} onChange={setLink} />
        <Button type="submit" variant="primary">
          {t(words.logIn)}
        </Button>
      </Form>
    </main>
  );
}

/** Says when the engine is out of reach. The window stays mounted, so a draft outlasts that. */
export function WebFrame({ children }: { children: ReactNode }): ReactNode {
  const t = useText();
  const { state } = useSession();
  const booted = useApp(({ overview }) => overview !== null);
  return (
    <>
      {state === 'logged-out' && <LoggedOut />}
      <div className="web-frame" hidden={state === 'logged-out'}>
        {state === 'lost' && booted && (
          <Banner tone="warning" icon={WifiOff}>
            <strong>{t(words.lost)}</strong> {t(words.retrying)}
          </Banner>
        )}
        {children}
      </div>
      <FolderDialog />
    </>
  );
}
