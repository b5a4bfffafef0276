name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # .ci/run takes its browser and GNU Backgammon from Debian.
    container:
      image: python:3.12-bookworm
      # ThreadSanitizer's check turns address randomisation off, which Docker's filter forbids.
      options: --security-opt seccomp=unconfined --shm-size 1g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
