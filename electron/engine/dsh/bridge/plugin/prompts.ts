// Queues a run's prompt, with a source that says where it comes from and carries its limits.
import { randomUUID } from 'node:crypto';
import { permits, type ToolLimit } from '../../../../../shared/tool-limit';
import { NOT_READ_ONLY, type InputOf } from '../contract';
import { isSteerId } from '../our-ids';
import type { Agent, Dsh, Message } from './dsh';
import { onlySeemsReadOnly } from './preset';

const MOST_REVOKED = 1000;
const SKILL_GESTURE = /(^|\s)\/[a-z\d]/;

export class Prompts {
  readonly #revoked = new Set<string>();
  readonly #briefed = new WeakSet<Agent>();

  constructor(
    private readonly dsh: Dsh,
    private readonly limitOf: (agent: Agent) => ToolLimit | null,
  ) {}

  send(agent: Agent, prompt: InputOf<'prompt'>): void {
    const { zone, tokens, tools, hidden } = prompt;
    if (onlySeemsReadOnly(this.dsh, agent)) throw new Error(NOT_READ_ONLY);
    const limits = { tokens, tools: this.#resolved(tools), hidden };
    // DSH lets only a prompt of the user's set a goal.
    const origin = permits(tools, 'create_goal') ? fromUser(zone) : { kind: 'schedule' };
    this.#brief(agent);
    this.#queue(agent, prompt, { ...origin, limits });
  }

  /** In the user's own conversation, a prompt has all that the user's would. */
  remind(agent: Agent, prompt: InputOf<'remind'>): void {
    this.#queue(agent, prompt, fromUser(prompt.zone));
  }

  revoke(requestId: string): void {
    const [oldest = ''] = this.#revoked.add(requestId);
    if (this.#revoked.size > MOST_REVOKED) this.#revoked.delete(oldest);
  }

  /** Nothing is awaited, so a prompt is either in the log by the time of a `revoke`, or never. */
  #queue(agent: Agent, { requestId, text }: InputOf<'remind'>, source: Message['source']): void {
    if (this.#revoked.delete(requestId)) throw new Error('The prompt was called off');
    agent[isSteerId(requestId) ? 'steer' : 'followup']({
      id: randomUUID(),
      role: 'user',
      content: [{ type: 'text', text }],
      source: { ...source, rpcId: requestId },
    });
  }

  #resolved({ allow, deny, allowIfSandboxed }: ToolLimit): ToolLimit {
    const sandboxed = this.dsh.get('ptcRuntime')?.sandboxMode !== undefined;
    return {
      allow: sandboxed ? [...allow, ...allowIfSandboxed] : allow,
      deny,
      allowIfSandboxed: [],
    };
  }

  /** Mends what DSH adds to a step. Listening this late puts the bridge outside those who add it. */
  #brief(agent: Agent): void {
    if (this.#briefed.has(agent)) return;
    this.#briefed.add(agent);
    agent.ctx.on(
      'agent/pre-step',
      async (step, next) => {
        const limit = step.agent === agent && this.limitOf(agent);
        if (!limit) return next();
        if (permits(limit, 'skill')) step.messages = step.messages.map(withGestures);
        const decision = await next();
        const messages = decision.messages?.filter((message) => !misleads(message, limit));
        return messages ? { ...decision, messages } : decision;
      },
      { prepend: true },
    );
  }
}

/** DSH loads the skill that `/name` calls for only from the user's words. The log is not touched. */
function withGestures(message: Message): Message {
  const { source, content } = message;
  const callsSkill = source.limits && SKILL_GESTURE.test(content[0]?.text ?? '');
  return callsSkill ? { ...message, source: { ...source, kind: 'user' } } : message;
}

/** For want of a browser's zone, DSH has the agent ask about dates. The prompt gives time and zone. */
function misleads({ source, content }: Message, limit: ToolLimit): boolean {
  if (source.kind === 'skill-catalog') return !permits(limit, 'skill');
  return source.kind === 'time-context' && /: unavailable\. Ask/.test(content[0]?.text ?? '');
}

/** DSH fails a turn whose zone is not UTC or a canonical `Area/Location`. */
function fromUser(zone: string): { kind: 'user'; clientTimeZone?: string } {
  if (!/^(UTC$|[A-Za-z]+\/)/.test(zone)) return { kind: 'user' };
  const { timeZone } = new Intl.DateTimeFormat('en-US', { timeZone: zone }).resolvedOptions();
  return { kind: 'user', clientTimeZone: timeZone };
}
