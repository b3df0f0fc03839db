"""The tool as a package installs it, with the checkout and its build folder out of sight."""

import json
import shlex

from support import BUILD, SOURCE, InstallTest


class Packages(InstallTest):
    def pack(self, generator, pattern):
        self.succeed("cpack", "-G", generator, "-B", self.folder / "packages", cwd=BUILD)
        return next((self.folder / "packages").glob(pattern))

    def without_checkout(self, *words):
        """In a folder that was empty at first, with the checkout and the build covered up."""
        if self.attempt("unshare", "-rm", "true").returncode != 0:
            self.skipTest("hiding the checkout needs user namespaces")
        home = self.folder / "home"
        home.mkdir(exist_ok=True)
        hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
        return self.attempt("unshare", "-rm", "sh", "-c", hide, "sh", BUILD, SOURCE, *words,
                            cwd=home)

    def expect_a_campaign(self, hullwalk, *options):
        done = self.without_checkout(hullwalk, "farm", "--lenient", "--json", "--seed", 1,
                                     "--driver", "puzzles", "--driver", "libfuzzer", *options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        result = json.loads(done.stdout)
        self.assertTrue((self.folder / "home/.hullwalk/report/index.html").exists())
        drivers = {lane["driver"] for lane in result["lanes"] if lane["inputs"] > 0}
        self.assertIn("puzzles", drivers)
        if (BUILD / "bin/fuzz-walk").exists():
            self.assertTrue(any(name.startswith(("fuzz-", "quick-")) for name in drivers), drivers)
        self.assertNotIn("\x1b", done.stderr)
        self.assertNotIn("\r", done.stderr)

    def expect_all_programs(self, prefix):
        def programs(folder):
            return {file.name for file in folder.glob("fuzz-*")}
        self.assertEqual(programs(prefix / "libexec/hullwalk"), programs(BUILD / "bin"))

    def test_the_tarball(self):
        self.succeed("tar", "-xf", self.pack("TGZ", "*.tar.gz"))
        prefix = next(self.folder.glob("hullwalk-*"))
        self.expect_all_programs(prefix)
        hullwalk = prefix / "bin/hullwalk"
        self.expect_a_campaign(hullwalk, "--time", 6)
        self.assertTrue((prefix / "share/hullwalk/languages/HullwalkSubject.cs").exists())
        (self.folder / "mine.py").write_text(
            "from hullwalk_subject import *\nclass Mine(Subject):\n"
            "    def find_path(self, query): return reached([query.start])\nserve(Mine, 'mine')\n")
        (self.folder / "a.scene").write_text("scene 1\nworld 1 1\npath 0.5 0.5 0.5 0.5\n")
        done = self.without_checkout(hullwalk, "run", "../a.scene",
                                     "--command", "python3 ../mine.py")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(self.without_checkout(hullwalk, "--version").stdout, r"^hullwalk \d+\.\d+")
        refusal = self.without_checkout(hullwalk, "matrix", "--cell", "gcc-O2")
        self.assertEqual(refusal.returncode, 2)
        self.assertRegex(refusal.stderr, "builds from sources, and .*CMakeLists.txt is not there")

    def test_the_deb(self):
        package = self.pack("DEB", "*.deb")
        self.assertIn("libsqlite3", self.succeed("dpkg-deb", "--field", package, "Depends"))
        self.succeed("dpkg-deb", "--extract", package, "root")
        self.expect_all_programs(self.folder / "root/usr")
        hullwalk = self.folder / "root/usr/bin/hullwalk"
        self.expect_a_campaign(hullwalk, "--time", 2, "--subject", "walk")
        command = f"{shlex.quote(str(hullwalk))} farm --time 2 --subject walk --driver puzzles"
        on_a_terminal = self.succeed("script", "-qec", command, "/dev/null", NO_COLOR=1)
        self.assertIn("a second", on_a_terminal)
        self.assertNotIn("\x1b", on_a_terminal)
