# A tag such as v1.0.0 makes a release with a binary for each system. The main branch is published as the site.
name: Release

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, binary: mk61 }
          - { os: windows-latest, name: windows-x86_64, binary: mk61.exe }
          - { os: macos-latest, name: macos-arm64, binary: mk61 }
    runs-on: ${{ matrix.os }}
    env:
      BINARY: target/release/${{ matrix.binary }}
      PACKAGE: mk61-${{ matrix.name }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo build --release --locked
      - name: Calculate something
        run: '"$BINARY" run --keys "6 ENT 7 *" | grep -F 42.'
      - name: Pack
        run: |
          mkdir "$PACKAGE" packed
          cp "$BINARY" README.md LICENSE assets/fonts-licence.txt "$PACKAGE"
          cp programs/scrabble/NOTICE "$PACKAGE/words-licence.txt"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "packed/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: mk61-${{ matrix.name }}
          path: packed

  release:
    if: github.ref_type == 'tag'
    needs: binaries
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: mk61-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes mk61-*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: cargo install wasm-bindgen-cli --version "$(python3 assets/web/build.py --bindgen-version)"
      - run: python3 assets/web/build.py
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  publish:
    if: github.ref == 'refs/heads/main'
    needs: site
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
