// Puts the events that are a run's into steps that a person can read.
import { totalTokens, type TokenUsage } from '../../../../../shared/run';
import { BLANK_STEP, type NewStep, type Step } from '../../../../../shared/step';
import { toIso } from '../../../../../shared/time';
import type { LoggedStep, TurnEnd } from '../../host';
import { callText } from './call-words';
import type { LogEvent } from './events';

const ENDINGS: Record<TurnEnd['kind'], Step['outcome']> = {
  completed: 'ok',
  error: 'failed',
  'output-limit': 'failed',
  cancelled: 'stopped',
  interrupted: 'stopped',
  blocked: 'stopped',
};

type Content = Pick<NewStep, 'kind'> & Partial<NewStep>;

/** Reads one session's events, each once and in order. */
export class StepReader {
  /** The tools of the calls that have no result yet. */
  readonly #tools = new Map<string, string>();
  /** Of an answer that has no words, and so shows as its first call. */
  #tokens: TokenUsage | null = null;
  #label: string | null = null;

  constructor(
    private readonly sessionId: string,
    private readonly depth: number,
    private readonly onStep: (step: LoggedStep) => void,
  ) {}

  read(event: LogEvent): void {
    const { sessionId, depth } = this;
    if (event.kind === 'descriptor') this.#label = event.label;
    // What a fork's log holds before its descriptor is its parent's history.
    const content = depth > 0 && this.#label === null ? null : this.#contentOf(event);
    if (!content) return;
    const step = { ...BLANK_STEP, at: toIso(event.time), subagent: this.#label, depth, ...content };
    this.onStep({ sessionId, seq: event.seq, time: event.time, step });
  }

  #contentOf(event: LogEvent): Content | null {
    const isSubagent = this.depth > 0;
    switch (event.kind) {
      case 'answer': {
        const tokens = totalTokens(event.usage) > 0 ? event.usage : null;
        const isSilent = event.callsTools && event.text.trim() === '';
        this.#tokens = isSilent ? tokens : null;
        return isSilent ? null : { kind: 'text', text: event.text.trim(), tokens };
      }
      case 'call': {
        const tokens = this.#tokens;
        this.#tokens = null;
        this.#tools.set(event.call.id, event.call.name);
        return { kind: 'call', tool: event.call.name, text: callText(event.call), tokens };
      }
      case 'result': {
        const tool = this.#tools.get(event.callId);
        this.#tools.delete(event.callId);
        const outcome = event.stoppedBy === 'bridge' ? 'denied' : event.outcome;
        return tool ? { kind: 'result', tool, text: event.output.trimEnd(), outcome } : null;
      }
      case 'summary':
        return { kind: 'compaction', tokens: event.usage };
      case 'descriptor':
        return { kind: 'start' };
      case 'turn-end':
        return isSubagent ? { kind: 'end', outcome: ENDINGS[event.end.kind] } : null;
      case 'message': {
        const { isPrompt, steerId, text } = event.message;
        if (isSubagent || !(isPrompt || steerId)) return null;
        return { kind: steerId ? 'steer' : 'told', text };
      }
      default:
        return null;
    }
  }
}
