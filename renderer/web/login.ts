// The page's half of a login. A run can read this machine's files, so unless the engine allows it
// the key is never stored: tabs pass it to each other, and a reload redeems a short-lived code.
import { WEB_PATHS, type Login } from '../../shared/web';
import { problemOf, valueOf } from '../state/bridge';
import { post, replyOf } from './post';
import { useSession } from './session';

const STORED_KEY = 'belfry.key';
const HANDED_CODE = 'belfry.code';
/** For another tab to answer, or for the last request of the page before to arrive. */
const PATIENCE_MS = 400;

const tabs = new BroadcastChannel('belfry');

async function redeem(code: string): Promise<void> {
  const login = valueOf(await replyOf<Login>(await post(WEB_PATHS.login, { code })));
  if (login.remembered) localStorage.setItem(STORED_KEY, login.key);
  useSession.setState({ login, problem: null });
  tabs.postMessage(login);
}

/** With the code of a link from `belfry web`. */
export const logIn = (code: string): Promise<void> =>
  redeem(code).catch((error: unknown) =>
    useSession.setState({ problem: problemOf(error).message }),
  );

/** Takes up the login that this browser already has, if any. */
export async function resume(): Promise<void> {
  const [key, code] = [localStorage.getItem(STORED_KEY), localStorage.getItem(HANDED_CODE)];
  if (key) return useSession.setState({ login: { key, remembered: true } });
  localStorage.removeItem(HANDED_CODE);
  const redeemHanded = async (): Promise<void> => (code ? redeem(code).catch(() => {}) : undefined);
  tabs.postMessage(null);
  await redeemHanded();
  if (useSession.getState().login) return;
  await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  if (!useSession.getState().login) await redeemHanded();
}

export function forget({ key }: Login): void {
  if (localStorage.getItem(STORED_KEY) === key) localStorage.removeItem(STORED_KEY);
  if (useSession.getState().login?.key === key) useSession.setState({ login: null });
}

export async function logOut(): Promise<void> {
  valueOf(await replyOf(await post(WEB_PATHS.logout, {})));
  location.reload();
}

export function shareLogin(): void {
  // Null asks for it.
  tabs.addEventListener('message', ({ data }: MessageEvent<Login | null>) => {
    const { login } = useSession.getState();
    if (data && data.key !== login?.key) useSession.setState({ login: data, problem: null });
    else if (!data && login) tabs.postMessage(login);
  });
  window.addEventListener('pagehide', () => {
    if (useSession.getState().login?.remembered !== false) return;
    const code = crypto.randomUUID();
    localStorage.setItem(HANDED_CODE, code);
    post(WEB_PATHS.handOver, { code }, { keepalive: true }).catch(() => {});
  });
}
