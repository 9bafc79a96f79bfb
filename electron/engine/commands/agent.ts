import type { agentCommands, ToolCall } from '../../../shared/commands/agent';
import type { Handlers } from './handler';
import { callerFinder, type Agent, type AgentParts, type Witnesses } from '../tasks/agent/caller';
import { create, remove, run, update } from '../tasks/agent/changes';
import { forbidden, OBJECTIONS } from '../tasks/agent/messages';
import { objectionTo } from '../tasks/agent/privilege';
import { answer, get, list, markRead, runs } from '../tasks/agent/reads';

type Act<Input> = (agent: Agent, input: Input) => object | Promise<object>;

export function agentHandlers(parts: AgentParts & Witnesses): Handlers<typeof agentCommands> {
  const findCaller = callerFinder(parts);
  const reading =
    <Input>(act: Act<Input>) =>
    async (input: Input & { toolCall: ToolCall }): Promise<object> =>
      act({ parts, caller: await findCaller(input.toolCall) }, input);
  const changing = <Input>(act: Act<Input>): ReturnType<typeof reading<Input>> =>
    reading((agent, input: Input) => {
      const objection = objectionTo(agent.caller);
      if (objection) throw forbidden(OBJECTIONS[objection]);
      return act(agent, input);
    });

  return {
    'agent.create': changing(create),
    'agent.update': changing(update),
    'agent.run': changing(run),
    'agent.remove': changing(remove),
    'agent.markRead': changing(markRead),
    'agent.list': reading(list),
    'agent.get': reading(get),
    'agent.runs': reading(runs),
    'agent.answer': reading(answer),
  };
}
