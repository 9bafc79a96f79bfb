import { setTimeout as sleep } from 'node:timers/promises';
import { HostRefusal } from '../host';
import { withAccessTo } from '../integrations/files';
import { isLoopback } from '../link/address';
import { parseJson, type Connection } from '../wire/connection';
import {
  BRIDGE_CALLS,
  CALL_PATH,
  replySchema,
  type BridgeCall,
  type InputOf,
  type OutputOf,
} from './contract';
import { bridgeFolder, bridgeKey, mayBeLoading } from './folder';

/** Null if no bridge answers, or the one that does cannot do this. Nothing is remembered. */
export type AskBridge = <Call extends BridgeCall>(
  call: Call,
  input: InputOf<Call>,
) => Promise<OutputOf<Call> | null>;

const AGAIN_AFTER_MS = 100;

export function bridgeClient(connection: Connection, dshHome: () => string | null): AskBridge {
  const connectedAt = Date.now();
  return async <Call extends BridgeCall>(call: Call, input: InputOf<Call>) => {
    const home = isLoopback(connection.origin) ? dshHome() : null;
    const key = home && withAccessTo(bridgeFolder(home), () => bridgeKey(home));
    if (!key) return null;
    for (;;) {
      const { body } = await connection.request('POST', CALL_PATH, { key, call, input });
      const reply = replySchema.safeParse(parseJson(body)).data;
      if (reply?.bridge === 'failed') throw new HostRefusal('bridge-failed', reply.message);
      if (reply?.bridge === 'done')
        return BRIDGE_CALLS[call].output.parse(reply.output) as OutputOf<Call>;
      if (reply || !mayBeLoading(home, connectedAt)) return null;
      await sleep(AGAIN_AFTER_MS);
    }
  };
}
