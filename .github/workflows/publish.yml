# Publishes the site to GitHub Pages from main, and attaches the app to the release for each tag.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    if: github.ref_type == 'branch'
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: web/build "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site
      - id: deployment
        uses: actions/deploy-pages@v4

  app:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          # An older Ubuntu, so that the binary runs with an older C library.
          - { name: linux-x86_64, runner: ubuntu-22.04, binary: skirmish }
          - { name: macos-arm64, runner: macos-15, binary: skirmish }
          - { name: windows-x86_64, runner: windows-2025, binary: skirmish.exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      BINARY: ${{ matrix.binary }}
      ARCHIVE: skirmish-${{ matrix.name }}.tar.gz
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: cargo build --release --locked
      - run: '"target/release/$BINARY" odds duel --runs 10'
      - run: tar -czf "$ARCHIVE" README.md LICENSE-APACHE LICENSE-MIT -C target/release "$BINARY"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ env.ARCHIVE }}

  release:
    needs: app
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --notes "See CHANGELOG.md."
      - run: gh release upload "$GITHUB_REF_NAME" --clobber skirmish-*.tar.gz
