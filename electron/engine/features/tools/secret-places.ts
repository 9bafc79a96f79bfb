import type { SecretPlaces } from '../../dsh/bridge/contract';
import type { Stores } from '../../store/stores';

export type SecretParts = Pick<Stores, 'home' | 'secrets'> & { env: NodeJS.ProcessEnv };

/** What the bridge is to hide from a run, beside what it knows of by itself. */
export const secretPlaces = ({ home, secrets, env }: SecretParts): SecretPlaces => ({
  dataFolder: home,
  credentialsFolder: secrets.credentialsFolder,
  busAddress: env.DBUS_SESSION_BUS_ADDRESS,
});
