name: Test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Set up a desktop
        if: runner.os == 'Linux'
        run: |
          sudo "$(command -v node)" --input-type=module --eval \
            "const packages = await import('./build/setup/desktop-packages.mjs');
            packages.installDesktopPackages(); packages.installSandbox(); packages.installProxy();"
          # Chromium's sandbox and DSH's need user namespaces, which Ubuntu restricts.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install micromamba, which fetches the real servers and tools for the tests
        if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: npm test
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ matrix.os }}
          path: test-results
          if-no-files-found: ignore

  wine:
    runs-on: ubuntu-24.04
    # The tests work around the gaps of Debian 12's Wine 8.
    container: node:24-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: npm run windows

  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: belfry-${{ matrix.os }}
          path: |
            release/*.dmg
            release/*.exe
            release/*.AppImage
            release/*.deb
          if-no-files-found: error
