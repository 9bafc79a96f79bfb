import type { Configuration } from 'electron-builder';
import { APP_ID, DESKTOP_ENTRY, LINK_SCHEME } from '../electron/desktop/identity';

const repository = process.env.GITHUB_REPOSITORY;

const config: Configuration = {
  appId: APP_ID,
  directories: { output: 'release' },
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  icon: 'build/icons/installer.png',
  // All is bundled but the bindings for the keychain and for Windows, which come built.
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
  extraResources: [
    { from: 'build/bin', to: 'bin' },
    // Beside the archive, since a native library cannot be loaded from inside it.
    { from: 'node_modules/@napi-rs', to: 'node_modules/@napi-rs', filter: 'keyring*/**' },
    // The notices, where they can be read without opening that archive.
    { from: 'out/renderer/THIRD-PARTY-LICENSES.md', to: 'THIRD-PARTY-LICENSES.md' },
    { from: 'out/node/THIRD-PARTY-LICENSES.md', to: 'THIRD-PARTY-LICENSES-ENGINE.md' },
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
  win: {
    target: 'nsis',
    extraResources: ['koffi', '@koromix'].map((name) => ({
      from: `node_modules/${name}`,
      to: `node_modules/${name}`,
    })),
  },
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
