name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        parts: [lint, rust postgres, bots browser]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      CARGO_INCREMENTAL: 0
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/paizhuo/tools
            ~/.cargo/registry
            target
          key: ${{ matrix.parts }}-${{ hashFiles('Cargo.lock', 'scripts/tools.sh') }}
      - run: scripts/test ${{ matrix.parts }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: ${{ matrix.parts }}
          path: e2e/results
          if-no-files-found: ignore
