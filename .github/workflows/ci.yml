# Runs `.ci/run` on every change, and publishes the book from `main`.
# The repository's Pages setting must have "GitHub Actions" as its source.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The tests hold cutaway against rustc, and the book quotes it, so CI names one release.
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile default
          rustup default 1.95.0
      # `.ci/run` gets a second LLVM, and the source of Rust's library, through it.
      - uses: mamba-org/setup-micromamba@v2
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: |
            .
            book
      - run: .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/book

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
