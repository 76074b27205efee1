# On a tag such as v1.2.3: tests and builds the command on each system, attaches it, the wheels and the page to a
# release, and publishes the page. In the repository's settings, Pages needs the source "GitHub Actions",
# and the environment github-pages must allow these tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, system: linux-x86_64 }
          - { runner: macos-latest, system: macos-arm64 }
          - { runner: windows-latest, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    steps:
      # The tests compare bytes, so line ends must stay as they are.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: cargo test --locked
      - if: runner.os != 'Linux'
        run: cargo build --locked --release
      # A binary needs a C library as new as the one that it was linked with. Debian 11 has 2.31.
      - if: runner.os == 'Linux'
        run: docker run --rm -v "$PWD:/src" -w /src rust:bullseye cargo build --locked --release
      - name: Pack
        env:
          NAME: croupier-${{ matrix.system }}
        run: |
          mkdir dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" LICENSE ./target/release/croupier.exe
          else
            tar -czf "dist/$NAME.tar.gz" LICENSE -C target/release croupier
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.system }}
          path: dist/*

  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - name: Try it
        run: |
          pip install dist/*.whl
          croupier verify output/two-dice
          python -c "import croupier; assert croupier.roll('4d6kh3', seed=2026).outcome[0] == 11"
      - uses: actions/upload-artifact@v7
        with:
          name: release-wheel-${{ matrix.runner }}
          path: dist/*

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: release-page
          path: target/croupier.html
      - run: |
          mkdir site
          cp target/croupier.html site/
          cp target/croupier.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  release:
    needs: [command, wheel, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
