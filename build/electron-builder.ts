import type { Configuration } from 'electron-builder';
import { APP_ID, DESKTOP_ENTRY, LINK_SCHEME } from '../electron/desktop/identity';

const repository = process.env.GITHUB_REPOSITORY;

const config: Configuration = {
  appId: APP_ID,
  directories: { output: 'release' },
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  icon: 'build/icons/installer.png',
  // All but the keychain's binding is bundled, and that comes built.
  files: ['out/**', '!out/.made-from', '!node_modules/**'],
  npmRebuild: false,
  extraMetadata: {
    desktopName: DESKTOP_ENTRY,
    // A deb cannot be built without one.
    homepage: repository ? `https://github.com/${repository}` : 'about:blank',
  },
  electronLanguages: ['en', 'en-US', 'zh_CN', 'zh-CN'],
  protocols: { name: 'Belfry', schemes: [LINK_SCHEME] },
  publish: null,
  // The command line runs on the machine's own Node, which cannot read the app's archive.
  extraResources: [
    { from: 'out/node', to: 'cli' },
    { from: 'build/bin', to: 'bin' },
    // Above both the archive and the command line, so that both find it.
    { from: 'node_modules/@napi-rs', to: 'node_modules/@napi-rs', filter: 'keyring*/**' },
    // The notices, where they can be read without opening that archive.
    { from: 'out/renderer/THIRD-PARTY-LICENSES.md', to: 'THIRD-PARTY-LICENSES.md' },
    { from: 'LICENSE', to: 'LICENSE' },
  ],
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  mac: {
    target: { target: 'dmg', arch: ['arm64', 'x64'] },
    category: 'public.app-category.productivity',
    // Buttons show only on notifications in the alert style.
    extendInfo: { LSUIElement: true, NSUserNotificationAlertStyle: 'alert' },
  },
  win: { target: 'nsis' },
  nsis: { oneClick: true, perMachine: false },
  linux: {
    target: ['AppImage', 'deb'],
    executableName: 'belfry-desktop',
    syncDesktopName: true,
    category: 'Utility',
    maintainer: 'The Belfry contributors',
  },
};

export default config;
