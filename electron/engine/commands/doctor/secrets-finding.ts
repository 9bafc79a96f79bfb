import type { Finding } from '../../../../shared/commands/host';
import { text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import { sealingWords } from '../../store/sealing/messages';
import type { Secrets } from '../../store/secrets';
import { error, ok, warning } from './findings';

const ID = 'secrets';
const KEYCHAIN_PATIENCE_MS = 5 * SECOND;

/** Which key seals the secrets, or what keeps them from being sealed or opened. */
export async function secretsFinding(secrets: Secrets): Promise<Finding> {
  const { source, obstacle, trouble } = await secrets.examine(KEYCHAIN_PATIENCE_MS);
  if (trouble) {
    const { kind, title, advice } = trouble;
    return (kind === 'locked' ? error : warning)(ID, text(`${title.en}.`, `${title.zh}。`), advice);
  }
  if (!obstacle) return ok(ID, sealingWords.sealedWith(source));
  // Many never store a secret, so to have no keychain is no fault.
  if (source === 'keychain') return ok(ID, sealingWords.noneYet, obstacle);
  return warning(ID, sealingWords.keyNotUsed, obstacle);
}
