# Hullwalk's night, and its check of each pull request. Written by `hullwalk init`.
name: Hullwalk

on:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:
  pull_request:

permissions:
  contents: read

# Two nights at once would each keep a history that lacks the other's work.
concurrency: hullwalk-${{ github.event.pull_request.number || 'night' }}

env:
  FOLDER: "PROJECT_FOLDER"

jobs:
  hullwalk:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 300
    defaults:
      run:
        shell: bash
    steps:
      - name: Install Hullwalk, and what your build needs
        env:
          HULLWALK_PACKAGE: ${{ vars.HULLWALK_PACKAGE }}
        run: |
          if ! command -v hullwalk; then
            apt-get update -qq
            apt-get install -y -qq --no-install-recommends build-essential ca-certificates clang \
              cmake curl gdb git jq libclang-rt-dev libfmt-dev python3
            curl -fsSL -o /tmp/hullwalk.deb "${HULLWALK_PACKAGE:?set this variable to the address of the .deb}"
            apt-get install -y -qq /tmp/hullwalk.deb
          fi
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # A bisection needs the whole history.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
      - name: Fetch the last night's history, corpus and uncommitted cases
        uses: actions/cache/restore@v4
        with:
          path: |
            ${{ env.FOLDER }}/.hullwalk
            ${{ env.FOLDER }}/regressions
          key: hullwalk-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: hullwalk-
      - name: Let the committed cases win over those
        run: git checkout -- .
      - name: Check the pull request
        if: github.event_name == 'pull_request'
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          status=0
          hullwalk pull-request --home "$FOLDER" --base "$BASE" || status=$?
          cat "$FOLDER/.hullwalk/pull-request/.hullwalk/report/summary.md" >>"$GITHUB_STEP_SUMMARY"
          exit "$status"
      - name: Run the night
        if: github.event_name != 'pull_request'
        run: |
          status=0
          hullwalk nightly --home "$FOLDER" || status=$?
          cat "$FOLDER/.hullwalk/report/summary.md" >>"$GITHUB_STEP_SUMMARY"
          exit "$status"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: hullwalk
          path: |
            ${{ env.FOLDER }}/.hullwalk/report
            ${{ env.FOLDER }}/regressions
            ${{ env.FOLDER }}/.hullwalk/pull-request/.hullwalk/report
            ${{ env.FOLDER }}/.hullwalk/pull-request/regressions
          include-hidden-files: true
      - name: Leave out builds, and the cases that git has
        if: ${{ !cancelled() && github.event_name != 'pull_request' }}
        run: |
          rm -rf "$FOLDER/.hullwalk/matrix" "$FOLDER/.hullwalk/pull-request"
          git ls-files -z -- "$FOLDER/regressions" | xargs -0 rm -f
      - name: Keep the rest for the next night
        if: ${{ !cancelled() && github.event_name != 'pull_request' }}
        uses: actions/cache/save@v4
        with:
          path: |
            ${{ env.FOLDER }}/.hullwalk
            ${{ env.FOLDER }}/regressions
          key: hullwalk-${{ github.run_id }}-${{ github.run_attempt }}
