# Hullwalk's night, and its check of each merge request. Written by `hullwalk init`.
# The night runs in scheduled pipelines; add a schedule under Build > Pipeline schedules.

.hullwalk:
  image: debian:12
  timeout: 5h
  variables:
    FOLDER: "PROJECT_FOLDER"
    # A bisection needs the whole history.
    GIT_DEPTH: "0"
    GIT_SUBMODULE_STRATEGY: recursive
  # The last night's history, corpus and uncommitted cases.
  cache: &hullwalk-cache
    key: hullwalk
    unprotect: true
    when: always
    paths:
      - $FOLDER/.hullwalk
      - $FOLDER/regressions
  before_script:
    # Add what your build needs.
    - |
      if ! command -v hullwalk; then
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends build-essential ca-certificates clang \
          cmake curl gdb git jq libclang-rt-dev libfmt-dev python3
        curl -fsSL -o /tmp/hullwalk.deb "${HULLWALK_PACKAGE:?set this variable to the address of the .deb}"
        apt-get install -y -qq /tmp/hullwalk.deb
      fi
    # The committed cases win over those of the cache.
    - git checkout -- .

hullwalk-night:
  extends: .hullwalk
  resource_group: hullwalk
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - hullwalk nightly --home "$FOLDER"
  after_script:
    # The cache leaves out builds, and the cases that git has.
    - rm -rf "$FOLDER/.hullwalk/matrix"
    - git ls-files -z -- "$FOLDER/regressions" | xargs -0 rm -f
  artifacts:
    when: always
    paths:
      - $FOLDER/.hullwalk/report
      - $FOLDER/regressions
    reports:
      junit: $FOLDER/.hullwalk/report/junit.xml

hullwalk-merge-request:
  extends: .hullwalk
  cache:
    <<: *hullwalk-cache
    policy: pull
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - hullwalk pull-request --home "$FOLDER" --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  artifacts:
    when: always
    paths:
      - $FOLDER/.hullwalk/pull-request/.hullwalk/report
      - $FOLDER/.hullwalk/pull-request/regressions
    reports:
      junit: $FOLDER/.hullwalk/pull-request/.hullwalk/report/junit.xml
