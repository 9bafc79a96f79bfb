import type { Stores } from '../../store/stores';
import { usersDshHome, type HomeSources } from '../home';
import type { Host } from '../host';
import { profilesIn } from '../integrations/files';
import { isElsewhere } from '../link/elsewhere';

/** No bridge was ever in a host elsewhere, nor in any if no DSH has used the folder that has it. */
export const expectsBridge = (parts: HomeSources & Pick<Stores, 'settings'>, host: Host): boolean =>
  parts.settings.current.bridge === 'yes' &&
  !isElsewhere(host) &&
  profilesIn(usersDshHome(parts)).length > 0;
