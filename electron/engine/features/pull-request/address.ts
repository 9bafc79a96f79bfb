/** Where a remote's repository is on the web. */
export interface Address {
  /** Without a login. For SSH it is the same host over HTTPS, as is usual. */
  origin: string;
  /** Such as `group/subgroup/project`. */
  path: string;
  overSsh: boolean;
}

/** Git's `user@host:path`. One letter before the colon is a drive. */
const SCP_LIKE = /^(?:[^@/]+@)?([^:/\\]{2,}):(?!\/\/|:)(.+)$/;

/** Null for a folder, or for a transport of git's that has no web. */
export function addressOf(remoteUrl: string): Address | null {
  const url = URL.parse(remoteUrl.replace(SCP_LIKE, 'ssh://$1/$2'));
  if (!url?.hostname || !/^(https?|ssh|git):$/.test(url.protocol)) return null;
  return {
    origin: url.protocol.startsWith('http') ? url.origin : `https://${url.hostname}`,
    path: url.pathname.replace(/^\/+|(\.git)?\/*$/g, ''),
    overSsh: url.protocol === 'ssh:',
  };
}

export const webPageOf = ({ origin, path }: Address): string => `${origin}/${path}`;

/** A remote's address may hold a password, or a token in place of the name. */
export const withoutLogins = (words: string): string =>
  words.replace(/(https?:\/\/)[^/\s]*@/g, '$1');
