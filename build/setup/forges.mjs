// The real Gitea, gh and glab on which pull requests are tested.
import { condaFolder, installFromConda } from './conda.mjs';

const PACKAGES = ['gitea=1.25.5', 'gh=2.102.0', 'glab=1.91.0'];

export const forgesFolder = condaFolder(PACKAGES);
export const installForges = () => installFromConda(PACKAGES, 'Gitea, gh and glab');
