// Hooks the limits into DSH's loop.
import { permits } from '../../../../../shared/tool-limit';
import { REFUSAL } from '../contract';
import { isOurs } from '../our-ids';
import { narrowed } from './assembly';
import { Confinement } from './confinement';
import type { Dsh, Session } from './dsh';
import { Guards } from './guards';
import { harmlessly } from './harmlessly';
import { hideSecrets } from './hiding/hide';
import { keepHostGitOut } from './host-git';
import { Prompts } from './prompts';

export interface Wardens {
  guards: Guards;
  prompts: Prompts;
}

const FIRST = { prepend: true } as const;

/**
 * The listeners are DSH's root's, and not the plugin's: work that is under way keeps its limits if
 * the bridge is updated or taken out. They do nothing to a conversation that no run has been in.
 */
export function standGuard({ root: dsh }: Dsh, dshHome: string): Wardens {
  const guards = new Guards(dsh);
  const confinement = new Confinement(dsh);

  dsh.on('session/event', (session, event) => {
    harmlessly(() => guards.count(session, event));
    harmlessly(() => confinement.observe(session, event));
  });
  dsh.on('agent/inbox/claimed', ({ agent, message }) =>
    harmlessly(() => confinement.claim(agent.session, message)),
  );
  dsh.on(
    'agent/pre-step',
    ({ agent, messages, step }, next) => {
      let refused = false;
      harmlessly(() => (refused = guards.refuses(agent, messages, step)));
      return refused ? Promise.resolve({ kind: 'reject' }) : next();
    },
    FIRST,
  );
  dsh.on(
    'system-prompt/assemble',
    async (_assembly, { agent }, next) => {
      const assembly = await next();
      const limit = agent && confinement.limitOf(agent.session);
      if (!limit) return assembly;
      const isProgram = assembly.tools.some(({ name }) => name === 'run_code');
      const tools = (isProgram && dsh.get('tools')?.schemas(agent)) || assembly.tools;
      const names = tools.map(({ name }) => name);
      return narrowed(assembly, names, limit);
    },
    FIRST,
  );
  dsh.on(
    'tools/pre-execute',
    ({ agent, name }, next) => {
      const limit = agent && confinement.limitOf(agent.session);
      // A name that the model made up is DSH's to refuse, as there is nothing to allow.
      if (!limit || permits(limit, name) || dsh.get('tools')?.get(name, agent) === undefined)
        return next();
      const reason = `${REFUSAL} ${name}. Do not work around that; say so in your answer.`;
      return Promise.resolve({ kind: 'deny', reason });
    },
    FIRST,
  );
  hideSecrets(dsh, dshHome, (session) => confinement.limitOf(session)?.hidden);
  const isRuns = (session: Session): boolean => isOurs(session.id) || guards.hasRunIn(session);
  dsh.inject(['subprocess'], (scope) => harmlessly(() => keepHostGitOut(scope, isRuns)));
  return { guards, prompts: new Prompts(dsh, ({ session }) => confinement.limitOf(session)) };
}
