"""A studio's project from `init` to a fixed bug, with the installed tool and no checkout."""

import http.server
import json
import os
import re
import shutil
import threading

import yaml
from support import BUILD, SOURCE, InstallTest

MAKEFILE = """\
all: out/pathfinder out/fuzz-parser
out/pathfinder: serve.c grid.c
\tmkdir -p out && $(CC) $(CFLAGS) -O1 $^ $(LDFLAGS) -o $@
out/fuzz-parser: parser.c
\tmkdir -p out && clang $(CFLAGS) -g -no-pie -fsanitize=fuzzer,address $^ $(LDFLAGS) -o $@
"""

SERVE = r"""
#include <stdio.h>
#include <string.h>
#include "grid.h"
static Grid grid;
static Cell path[GRID_SIDE * GRID_SIDE];
int main(void) {
  char line[256], word[16];
  double a, b, c, d;
  setvbuf(stdout, NULL, _IOLBF, 0);
  puts("subject studio size=32");
  while (fgets(line, sizeof line, stdin)) {
    sscanf(line, "%15s %lf %lf %lf %lf", word, &a, &b, &c, &d);
    if (!strcmp(word, "world")) grid = (Grid){a, b};
    if (!strcmp(word, "block") || !strcmp(word, "clear"))
      for (int y = b; y < d; ++y) for (int x = a; x < c; ++x) grid.blocked[y][x] = *word == 'b';
    if (strcmp(word, "path")) continue;
    int count = grid_find_path(&grid, (Cell){a, b}, (Cell){c < 0 ? -1 : c, d < 0 ? -1 : d}, path);
    printf(!grid_is_free(&grid, a, b) ? (count = 0, "blocked") : count ? "reached" : "none");
    for (int i = 0; i < count; ++i) printf(" %d.5 %d.5", path[i].x, path[i].y);
    puts("");
  }
}
"""

PARSER = """
#include <stdlib.h>
#include <string.h>
static volatile char sink;
static void read_header(const char* text, size_t size) {
  if (size >= 3 && text[0] == 'H') sink = text[2];
}
int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  read_header(data, size);
  return 0;
}
"""


class StudioTest(InstallTest):
    def setUp(self):
        super().setUp()
        if not (BUILD / "bin/fuzz-walk").exists():
            self.skipTest("it needs Clang")
        self.prefix = self.install()
        self.project = self.folder / "studio"
        for name in ("grid.c", "grid.h"):
            self.write(f"studio/{name}", (SOURCE / "fuzz/examples/c" / name).read_text())
        for name, text in {
            "Makefile": MAKEFILE,
            "serve.c": SERVE,
            "parser.c": PARSER,
            ".gitignore": "out\ntold\n",
        }.items():
            self.write(f"studio/{name}", text)
        self.git("init", "--quiet", "--initial-branch=main")
        self.commit("Start")

    def git(self, *words):
        return self.succeed(
            "git", "-c", "user.name=A", "-c", "user.email=a@example.com", *words, cwd=self.project
        ).strip()

    def commit(self, message, *edits):
        for name, old, new in edits:
            text = (self.project / name).read_text()
            self.assertIn(old, text)
            (self.project / name).write_text(text.replace(old, new))
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def shell(self, *words, **environment):
        """In the project, with the checkout and its build covered up where that can be done."""
        hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
        if self.attempt("unshare", "-rm", "true").returncode == 0:
            words = ("unshare", "-rm", "sh", "-c", hide, "sh", BUILD, SOURCE, *words)
        return self.attempt(
            *words, cwd=self.project, **environment, PATH=f"{self.prefix}/bin:{os.environ['PATH']}"
        )

    def hullwalk(self, status, *words):
        done = self.shell("hullwalk", *words, "--json")
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return json.loads(done.stdout)

    def init(self, *more):
        self.hullwalk(
            0,
            "init",
            "--build",
            "make",
            "--command",
            "out/pathfinder",
            "--fuzzer",
            "out/fuzz-parser",
            *more,
        )
        return self.commit(
            "Add Hullwalk",
            ("hullwalk.toml", "\ntime = 3600", "\ntime = 4"),
            ("hullwalk.toml", "request-time = 120", "request-time = 6"),
        )


CUTS_CORNERS = ("grid.c", "if (!has_room) continue;", "if (!has_room && i < 4) continue;")
READS_PAST_END = ("parser.c", "size >= 3", "size >= 1")


def undone(edit):
    return edit[0], edit[2], edit[1]


class Project(StudioTest):
    def told(self):
        lines = (self.project / "told").read_text().splitlines()
        return [json.loads(line) for line in lines]

    def culprits(self, night, fixed):
        self.assertEqual({one["fixed"] for one in night["bisections"]}, {fixed})
        named = {}
        for one in night["bisections"]:
            self.assertTrue(one["exact"], one)
            named.setdefault(one["subject"], set()).add(one["culprits"][0][0]["name"])
        return named

    def test_from_init_to_the_fix(self):
        self.init("--notify", "cat >>told")
        quiet = self.hullwalk(0, "nightly")
        self.assertEqual(quiet["findings"], [])
        self.assertEqual(
            [step["name"] for step in quiet["steps"] if step["status"] != "passed"],
            ["matrix"],
            quiet["steps"],
        )
        covered = {
            file["file"]: file["lines"] for file in self.hullwalk(0, "corpus", "coverage")["files"]
        }
        self.assertEqual(set(covered), {"grid.c", "parser.c", "serve.c"})
        self.assertEqual(covered["grid.c"]["covered"], covered["grid.c"]["total"])
        self.assertGreater(self.hullwalk(0, "corpus")["targets"][0]["grown"], 0)

        self.git("switch", "--quiet", "--create", "change")
        self.commit("Harmless")
        cutting = self.commit("Take diagonals freely", CUTS_CORNERS)
        self.commit("Harmless")
        reading = self.commit("Accept short headers", READS_PAST_END)
        self.commit("Harmless")
        red = self.hullwalk(1, "pull-request", "--base", "main")
        self.assertEqual({one["subject"] for one in red["findings"]}, {"studio", "fuzz-parser"})
        self.assertEqual(self.git("status", "--porcelain"), "")

        self.git("switch", "--quiet", "main")
        self.git("merge", "--quiet", "change")
        night = self.hullwalk(1, "nightly")
        self.assertEqual(
            self.culprits(night, False), {"studio": {cutting}, "fuzz-parser": {reading}}
        )
        filed = {one["signature"] for one in night["findings"] if one["new"]}
        self.assertCountEqual(
            [(one["event"], one["signature"]) for one in self.told()],
            [("new", name) for name in filed],
        )
        self.assertTrue(all("first bad commit" in one["text"] for one in self.told()))
        for notice in self.told():
            pasted = self.shell("sh", "-c", "cd / && " + notice["reproduce"])
            self.assertRegex(pasted.stdout, "studio fails path|1 known")

        self.commit("Keep the cases")
        mending_parser = self.commit("Check the header's size", undone(READS_PAST_END))
        mending_grid = self.commit("Cut no corner", undone(CUTS_CORNERS))
        self.commit("Harmless")
        night = self.hullwalk(0, "nightly", "--skip", "canary", "--skip", "coverage")
        self.assertEqual(
            self.culprits(night, True), {"studio": {mending_grid}, "fuzz-parser": {mending_parser}}
        )
        self.assertCountEqual(
            [(one["event"], one["signature"]) for one in self.told()],
            [(event, name) for event in ("new", "fixed") for name in filed],
        )


class Jobs(StudioTest):
    """Each job's shell steps, in order, as its system would run them for each event."""

    def run_steps(self, scripts, **environment):
        for script in scripts:
            done = self.shell(
                "bash", "-eo", "pipefail", "-c", script, FOLDER=".", HOME=self.folder, **environment
            )
            self.assertEqual(done.returncode, 0, script + done.stdout + done.stderr)

    def test_the_generated_jobs(self):
        base = self.init("--ci", "github", "--ci", "gitlab", "--ci", "jenkins")
        self.commit(
            "Hurry",
            ("hullwalk.toml", "\ntime = 4", "\ntime = 1\nskip = ['canary', 'coverage']"),
            ("hullwalk.toml", "request-time = 6", "request-time = 3"),
        )
        self.git("update-ref", "refs/remotes/origin/main", base)

        workflow = yaml.safe_load((self.project / ".github/workflows/hullwalk.yml").read_text())
        self.assertEqual(workflow["env"]["FOLDER"], ".")
        summary = self.folder / "summary"
        for excluded in ("== 'pull_request'", "!= 'pull_request'"):
            steps = workflow["jobs"]["hullwalk"]["steps"]
            self.run_steps(
                [
                    step["run"]
                    for step in steps
                    if "run" in step and excluded not in step.get("if", "")
                ],
                BASE=base,
                GITHUB_WORKSPACE=self.project,
                GITHUB_STEP_SUMMARY=summary,
            )
        self.assertEqual(summary.read_text().count("## Hullwalk: passed"), 2)

        pipeline = yaml.safe_load((self.project / ".gitlab-ci.yml").read_text())
        for name in ("hullwalk-night", "hullwalk-merge-request"):
            job = {**pipeline[".hullwalk"], **pipeline[name]}
            self.run_steps(
                job["before_script"] + job["script"] + job.get("after_script", []),
                CI_MERGE_REQUEST_DIFF_BASE_SHA=base,
            )
            self.assertTrue(
                (
                    self.project / job["artifacts"]["reports"]["junit"].replace("$FOLDER", ".")
                ).exists()
            )

        scripts = re.findall(
            r"sh '''(.*?)'''", (self.project / "Jenkinsfile.hullwalk").read_text(), re.DOTALL
        )
        self.assertEqual(len(scripts), 3)
        self.run_steps(scripts, CHANGE_TARGET="main")


class Mock(http.server.BaseHTTPRequestHandler):
    """A chat's webhook, and as a proxy, as much of GitHub's API as `gh issue` asks for."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        issue = {"id": "I1", "number": 7, "url": "http://github.localhost/studio/game/issues/7"}
        repository = {
            "id": "R1",
            "name": "game",
            "owner": {"login": "studio"},
            "hasIssuesEnabled": True,
        }
        query = body.get("query", "")
        data = {"repository": repository}
        if "createIssue" in query:
            data = {"createIssue": {"issue": issue}}
        elif "addComment" in query:
            data = {"addComment": {"commentEdge": {"node": {"url": issue["url"]}}}}
        elif "issueOrPullRequest" in query:
            data = {"repository": {"hasIssuesEnabled": True, "issue": issue}}
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": data}).encode())

    def log_message(self, *words):
        pass


class Recipes(InstallTest):
    def setUp(self):
        super().setUp()
        self.server = http.server.HTTPServer(("127.0.0.1", 0), Mock)
        self.server.bodies = []
        self.server.status = 200
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        self.write("a.scene", "scene 1\nworld 1 1\npath 0.5 0.5 0.5 0.5\n")
        self.answer("error <!channel> @all $(touch pwned) ```")

    def answer(self, line):
        self.write(
            "serve",
            "echo subject mine\n"
            f"while read -r word rest; do [ $word != path ] || echo '{line}'; done\n",
        )

    def use(self, recipe):
        if not (shutil.which("gh") and shutil.which("jq") and shutil.which("curl")):
            self.skipTest("it needs gh, jq and curl")
        shutil.copy(SOURCE / "fuzz/examples/notify" / recipe, self.folder)
        self.write(
            "hullwalk.toml", f"notify = './{recipe}'\n[subjects.mine]\ncommand = 'sh serve'\n"
        )
        self.assertEqual(self.attempt(BUILD / "bin/hullwalk", "triage", "a.scene").returncode, 1)

    def notify(self):
        return self.attempt(
            BUILD / "bin/hullwalk",
            "notify",
            WEBHOOK_URL=self.address,
            NO_PROXY="127.0.0.1",
            no_proxy="127.0.0.1",
            HTTP_PROXY=self.address,
            http_proxy=self.address,
            GH_HOST="github.localhost",
            GH_REPO="studio/game",
            GH_TOKEN="mock",
            GH_CONFIG_DIR=self.folder / "gh",
            GH_NO_UPDATE_NOTIFIER=1,
        )

    def test_the_chat_webhook(self):
        self.use("chat-webhook")
        self.server.status = 503
        self.assertEqual(self.notify().returncode, 2)
        self.server.status = 200
        self.assertEqual([self.notify().returncode for _ in range(2)], [0, 0])
        self.assertEqual(len(self.server.bodies), 2)
        text = self.server.bodies[1]["text"]
        self.assertIn("new: mine-subject-error", text)
        self.assertIn("&lt;!channel&gt; @all $(touch pwned)", text)
        self.assertEqual(text.count("```"), 2)
        self.assertFalse((self.folder / "pwned").exists())

    def test_the_github_issue(self):
        self.use("github-issue")
        done = self.notify()
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn(
            "#@ ticket http://github.localhost/studio/game/issues/7",
            next(self.folder.glob("regressions/*.scene")).read_text(),
        )
        self.answer("reached 0.5 0.5")
        self.succeed(BUILD / "bin/hullwalk", "replay")
        done = self.notify()
        self.assertEqual(done.returncode, 0, done.stderr)
        sent = [
            body["variables"]["input"] for body in self.server.bodies if "mutation" in body["query"]
        ]
        self.assertEqual([one["body"].split(":")[0] for one in sent], ["    new", "    fixed"])
        self.assertRegex(sent[0]["title"], "^Hullwalk: mine-subject-error")
