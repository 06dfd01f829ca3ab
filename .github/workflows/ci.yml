name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements.lock
      - run: bash .ci/run
      - name: Keep the article, and the page of any difference
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v5
        with:
          name: article-python-${{ matrix.python }}
          path: |
            build/ci/paper/paper/paper.pdf
            build/ci/*/*/verify.html
