// Which proxy a send goes through.
import { BlockList, isIP } from 'node:net';
import { ifPossible } from '../../store/if-possible';

export interface ProxySources {
  env: NodeJS.ProcessEnv;
  /** The desktop's answer for an address, as a PAC file gives it: `PROXY host:port; DIRECT`. */
  systemProxy?: (url: string) => Promise<string>;
}

const SCHEMES: Record<string, string> = {
  PROXY: 'http',
  HTTPS: 'https',
  SOCKS5: 'socks5',
  SOCKS: 'socks5',
};

export const bareHost = ({ hostname }: URL): string =>
  hostname.replace(/^\[|\]$/g, '').toLowerCase();
export const isOnThisComputer = (url: URL): boolean =>
  /^((.+\.)?localhost|127(\.\d+){3}|::1)$/.test(bareHost(url));

/** Null: none. The variables come before the system's setting, and NO_PROXY holds for both. */
export async function proxyFor(
  target: URL,
  { env, systemProxy }: ProxySources,
): Promise<URL | null | 'unusable'> {
  const variable = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
  // Mail needs a tunnel, as HTTPS does.
  const scheme = target.protocol === 'http:' ? 'http' : 'https';
  const url = new URL(`${scheme}://${target.host}`);
  if (
    variable('no_proxy')
      .split(/[\s,]+/)
      .some((entry) => covers(entry, url))
  )
    return null;

  const named =
    variable(`${scheme}_proxy`) || variable('all_proxy') || fromPac(await systemProxy?.(url.href));
  if (!named) return null;
  const proxy = URL.parse(
    named.includes('://') ? named.replace(/^socks(5h)?:/, 'socks5:') : `http://${named}`,
  );
  if (!proxy || !/^(https?|socks5):$/.test(proxy.protocol)) return 'unusable';
  // To a proxy elsewhere, such an address means that other computer.
  return isOnThisComputer(url) && !isOnThisComputer(proxy) ? null : proxy;
}

function fromPac(answer = 'DIRECT'): string {
  const [type = '', host] = answer.trim().split(/[\s;]+/);
  return type in SCHEMES ? `${SCHEMES[type]}://${host}` : '';
}

/** An entry of NO_PROXY is `*`, a range of addresses, or a name with its subdomains and any port. */
function covers(entry: string, url: URL): boolean {
  const host = bareHost(url);
  const [network = '', bits] = entry.split('/');
  if (isIP(network)) {
    const family = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');
    const range = new BlockList();
    const prefix = Number(bits ?? (isIP(network) === 6 ? 128 : 32));
    ifPossible(() => range.addSubnet(network, prefix, family(network)));
    return range.check(host, family(host));
  }
  const [, name, port] = /^(?:\*?\.)?\[?(.+?)\]?(?::(\d+))?$/.exec(entry.toLowerCase()) ?? [];
  if (port && port !== (url.port || (url.protocol === 'http:' ? '80' : '443'))) return false;
  return name === '*' || host === name || host.endsWith(`.${name}`);
}
