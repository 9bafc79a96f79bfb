import { text, type Text } from '../../../../shared/text';
import type { KeychainState, KeySource } from './data-keys';

const sentences = (...parts: Text[]): Text =>
  text(parts.map(({ en }) => en).join(' '), parts.map(({ zh }) => zh).join(''));

const SOURCES: Record<KeySource, Text> = {
  keychain: text("the system's keychain", '系统钥匙串'),
  variable: text('BELFRY_SECRET_KEY', '环境变量 BELFRY_SECRET_KEY'),
  credential: text('the systemd credential belfry-secret-key', 'systemd 凭据 belfry-secret-key'),
};

const giveKey = text(
  'start Belfry with BELFRY_SECRET_KEY, or the systemd credential belfry-secret-key, set to a key that you keep, such as the output of "openssl rand -base64 32".',
  '在启动 Belfry 时，把 BELFRY_SECRET_KEY 或 systemd 凭据 belfry-secret-key 设为一个由你保管的密钥，例如“openssl rand -base64 32”的输出。',
);
const orEnterAgain = text(
  'If that key is lost, log in to DSH again, and give each channel its address and its secret, or remove that secret.',
  '如果密钥已丢失，请重新登录 DSH，并为各渠道重新填写地址和密钥（或删除其密钥）。',
);
const keychainIs = {
  absent: text('No system keychain answers here.', '此处没有可用的系统钥匙串。'),
  locked: text("The system's keychain is locked.", '系统钥匙串已锁定。'),
  silent: text(
    "The system's keychain has not answered yet, and may be asking for its password.",
    '系统钥匙串尚未响应，可能正在等待输入密码。',
  ),
};
const describe = (state: KeychainState): Text =>
  state === 'locked' || state === 'declined' ? keychainIs.locked : keychainIs.silent;

export const keychainProblems = {
  toSeal: (state: KeychainState): Text =>
    state === 'absent' || state === 'open'
      ? sentences(
          keychainIs.absent,
          text(
            `Start one, such as GNOME Keyring, or ${giveKey.en}`,
            `请启动一个（如 GNOME Keyring），或${giveKey.zh}`,
          ),
        )
      : sentences(describe(state), text(`Unlock it, or ${giveKey.en}`, `请解锁，或${giveKey.zh}`)),

  toOpen(state: KeychainState, hasGivenKey: boolean): Text {
    const otherWay = hasGivenKey
      ? text('Their BELFRY_SECRET_KEY opens them too.', '也可以用原来的 BELFRY_SECRET_KEY 打开。')
      : text(
          'To open them without that keychain, start Belfry once with BELFRY_SECRET_KEY set where the keychain is open, and use the same key here.',
          '如需脱离该钥匙串使用，请先在钥匙串可用的环境中设置 BELFRY_SECRET_KEY 并启动一次 Belfry，再在此处使用同一密钥。',
        );
    const carriesOn = text('Belfry carries on once it opens.', '钥匙串打开后，Belfry 会自动继续。');
    if (state === 'absent') return sentences(keychainIs.absent, carriesOn, otherWay, orEnterAgain);
    if (state !== 'open') return sentences(describe(state), carriesOn);
    const elsewhere = text(
      'This keychain lacks their key: they were sealed on another computer or by another user, or the key was deleted.',
      '此钥匙串中没有对应的密钥：它们是在另一台电脑上或由其他用户加密的，或者密钥已被删除。',
    );
    return sentences(elsewhere, otherWay, orEnterAgain);
  },
};

export const sealingWords = {
  sealedWith: (source: KeySource): Text =>
    text(
      `Secrets are sealed with a key from ${SOURCES[source].en}.`,
      `机密信息的加密密钥来自${source === 'credential' ? ' ' : ''}${SOURCES[source].zh}。`,
    ),
  noneYet: text(
    'No secret is stored, and there is no key to seal one with.',
    '尚未保存机密信息，也没有可用于加密的密钥。',
  ),
  keyNotUsed: text('The key that Belfry was given is not used.', '未使用为 Belfry 提供的密钥。'),
  locked: text(
    'Belfry cannot open its secrets, so channels and saved logins wait',
    'Belfry 无法打开机密信息，渠道和已保存的登录暂不可用',
  ),
  clear: text('Stored secrets are not sealed yet', '已保存的机密信息尚未加密'),
  held: text('The DSH login is kept only until Belfry quits', 'DSH 登录只保留到 Belfry 退出'),
  notWritten: text(
    'The data folder could not be written to. Belfry will try again.',
    '无法写入数据文件夹，Belfry 稍后会重试。',
  ),
  notSaved: (why: Text): Text =>
    sentences(
      text(
        'Nothing was saved, since Belfry stores secrets only sealed.',
        '未保存：Belfry 只以加密形式保存机密信息。',
      ),
      why,
    ),
  notOpen: (why: Text): Text =>
    sentences(text('Belfry cannot open its secrets.', 'Belfry 无法打开机密信息。'), why),
  wrongKey: (source: KeySource): Text =>
    sentences(
      text(
        `They were sealed with another key than the one in ${SOURCES[source].en}. Start Belfry with that key or, to change it, give it once as BELFRY_OLD_SECRET_KEY.`,
        `加密时所用的密钥与当前密钥（${SOURCES[source].zh}）不同。请用原密钥启动 Belfry；如要更换密钥，请把原密钥设为 BELFRY_OLD_SECRET_KEY 启动一次。`,
      ),
      orEnterAgain,
    ),
  keyNeeded: sentences(
    text(
      'They were sealed with a key of yours. Start Belfry with it as BELFRY_SECRET_KEY or, to move them to the keychain, once as BELFRY_OLD_SECRET_KEY.',
      '它们是用你提供的密钥加密的。请把该密钥设为 BELFRY_SECRET_KEY 后启动 Belfry；如要改用钥匙串，请把它设为 BELFRY_OLD_SECRET_KEY 启动一次。',
    ),
    orEnterAgain,
  ),
  shortKey: (source: KeySource, least: number): Text =>
    text(
      `The key in ${SOURCES[source].en} could be guessed. Give one of at least ${least} characters, such as the output of "openssl rand -base64 32".`,
      `密钥（${SOURCES[source].zh}）太短，容易被猜到。请至少使用 ${least} 个字符，例如“openssl rand -base64 32”的输出。`,
    ),
  unreadableCredential: (folder: string): Text =>
    text(
      `The systemd credential in ${folder} cannot be read.`,
      `无法读取 ${folder} 中的 systemd 凭据。`,
    ),
  damaged: text(
    'One is damaged. Restore a backup, or log in to DSH again, and give each channel its address and its secret, or remove that secret.',
    '其中有内容已损坏。请从备份恢复，或重新登录 DSH，并为各渠道重新填写地址和密钥（或删除其密钥）。',
  ),
  altered: text('is not as Belfry wrote it', '与 Belfry 写入的内容不一致'),
};
