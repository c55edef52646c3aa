name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - name: Keep the pictures of failed screenshot tests
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: screenshots
          path: target/tmp/screenshots
          if-no-files-found: ignore
