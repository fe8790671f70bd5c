# A tag such as v1.0.0 makes a release with a binary for each system. The main branch is published as the site,
# once Settings → Pages → Source is set to GitHub Actions.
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
          # The container's glibc is older than the runner's, so the binary starts on older systems.
          - { os: ubuntu-latest, container: "rust:1-bookworm", name: linux-x86_64, binary: mk61 }
          - { os: windows-latest, name: windows-x86_64, binary: mk61.exe }
          - { os: macos-latest, name: macos-arm64, binary: mk61 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable
      - run: rustup component add clippy && cargo clippy --locked -- -D warnings
      - run: cargo build --release --locked
      - name: Calculate something
        run: '"$BINARY" run --keys "6 ENT 7 *" | grep -F 42.'
      - run: ${{ runner.os == 'Windows' && 'python' || 'python3' }} assets/desktop/pack.py ${{ matrix.name }} "$BINARY"
      - uses: actions/upload-artifact@v6
        with:
          name: mk61-${{ matrix.name }}
          path: packed

  elsewhere:
    runs-on: ubuntu-latest
    container:
      image: rust:1-bookworm
      # For a network namespace that has only loopback.
      options: --cap-add SYS_ADMIN --cap-add NET_ADMIN --shm-size 1g
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: cargo install --locked geckodriver
      - name: Get the ROM, for the tests alone
        run: MK61_HOME="$HOME/rom" cargo run --locked -- rom fetch
      - run: MK61_ROM="$HOME/rom/mk61.rom" .ci/run windows browsers wayland

  release:
    if: github.ref_type == 'tag'
    needs: binaries
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: mk61-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes mk61-*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: cargo install wasm-bindgen-cli --version "$(python3 assets/web/build.py --bindgen-version)"
      - run: python3 assets/web/build.py
      - uses: actions/upload-pages-artifact@v5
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
        uses: actions/deploy-pages@v5
