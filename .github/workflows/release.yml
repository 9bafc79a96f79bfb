name: Release

# A tag is released once its tests have passed.
on:
  workflow_run:
    workflows: [Test and package]
    types: [completed]
    branches: ['v*']

permissions:
  contents: read

env:
  TAG: ${{ github.event.workflow_run.head_branch }}

jobs:
  installers:
    # A pull request can come from a branch of any name, and must not reach the certificates.
    if: github.event.workflow_run.event == 'push' && github.event.workflow_run.conclusion == 'success'
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, signing: NONE }
          - { os: macos-15, signing: MAC }
          - { os: windows-2025, signing: WINDOWS }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Check that the tag is the version
        run: test "$TAG" = "v$(node -p "require('./package.json').version")"
      - name: Package, and sign if there is a certificate
        run: |
          [ -n "$CSC_LINK" ] || unset CSC_LINK CSC_KEY_PASSWORD
          npm run package
        env:
          CSC_LINK: ${{ secrets[format('{0}_CERTIFICATE', matrix.signing)] }}
          CSC_KEY_PASSWORD: ${{ secrets[format('{0}_CERTIFICATE_PASSWORD', matrix.signing)] }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            release/*.dmg
            release/*.exe
            release/*.AppImage
            release/*.deb
          if-no-files-found: error

  publish:
    needs: installers
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Publish the installers with their checksums
        run: |
          sha256sum belfry-* > SHA256SUMS
          [[ $TAG == *-* ]] && prerelease=true || prerelease=false
          gh release create "$TAG" belfry-* SHA256SUMS --verify-tag --generate-notes --prerelease=$prerelease
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
