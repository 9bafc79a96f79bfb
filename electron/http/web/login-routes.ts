import { deleteCookie, setCookie } from 'hono/cookie';
import * as z from 'zod';
import { DAY, MINUTE, SECOND } from '../../../shared/time';
import { KEY_HEADER, WEB_PATHS, type Login } from '../../../shared/web';
import type { Engine } from '../../engine/engine';
import { newSecret } from '../../engine/store/random-secret';
import { answer, Denied, jsonBody, type App, type Context } from '../requests';
import { cookieName, loginOf, loginSecret } from './browser-login';
import { browserName } from './browser-name';

/** The longest that browsers allow. The engine ends an unused login sooner. */
const COOKIE_SECONDS = (400 * DAY) / SECOND;
const HAND_OVER_MS = 2 * MINUTE;

const bodySchema = z.strictObject({ code: z.string().min(32).max(100) });

const succeed = (context: Context, value: unknown): Response =>
  answer(context, { ok: true, receipt: null, value });

export function addLoginRoutes(app: App, engine: Pick<Engine, 'tokens' | 'settings'>): void {
  const { tokens, settings } = engine;

  app.post(WEB_PATHS.login, async (context) => {
    const { origin, code } = await presented(context);
    const spent = tokens.loginCodes.spend(code, Date.now());
    // A run can read the profile of a browser on this machine, so that one stores no key.
    const remembered = origin === settings.current.webUrl;
    const held = spent?.resumes ?? context.req.header(KEY_HEADER);
    if (held && loginOf(tokens, context.env.incoming.headers, held))
      return succeed(context, { key: held, remembered } satisfies Login);
    if (!spent || spent.resumes) throw new Denied('spent_link');

    const [cookie, key] = [newSecret(), newSecret()];
    const name = browserName(context.req.header('user-agent') ?? '', origin);
    const secret = loginSecret(origin, cookie, key);
    tokens.add(secret, { kind: 'browser', name, stored: remembered }, Date.now());
    setCookie(context, cookieName(origin), cookie, {
      httpOnly: true,
      sameSite: 'Strict',
      secure: origin.startsWith('https:'),
      maxAge: remembered ? COOKIE_SECONDS : undefined,
    });
    return succeed(context, { key, remembered } satisfies Login);
  });

  // A page that may not store its key leaves a short-lived code for the page that follows it.
  app.post(WEB_PATHS.handOver, async (context) => {
    const { code } = await presented(context);
    const resumes = context.req.header(KEY_HEADER);
    if (!resumes) throw new Denied('unauthorized');
    tokens.loginCodes.add(code, { resumes, expiresAt: Date.now() + HAND_OVER_MS }, Date.now());
    return succeed(context, null);
  });

  app.post(WEB_PATHS.logout, (context) => {
    const login = loginOf(tokens, context.env.incoming.headers);
    const origin = context.req.header('origin');
    if (!login || !origin) throw new Denied('unauthorized');
    tokens.revoke([login.id]);
    deleteCookie(context, cookieName(origin), { secure: origin.startsWith('https:') });
    return succeed(context, null);
  });
}

async function presented(context: Context): Promise<{ origin: string; code: string }> {
  const origin = context.req.header('origin');
  if (origin === undefined) throw new Denied('untrusted_origin');
  const { data } = bodySchema.safeParse(await jsonBody(context));
  if (!data) throw new Denied('spent_link');
  return { origin, code: data.code };
}
