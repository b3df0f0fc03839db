"""The libraries as a game gets them, by the recipes and the examples of the manual."""

import re
import shlex
import shutil

from support import BARE_CXX, SOURCE, STRICT, InstallTest, as_program, examples

FIRST_PATH = "8.5 11.5\n9.75 12.25\n14.25 12.25\n20.5 11.5\n"
FIND_PACKAGE, FETCH_CONTENT = examples("docs/install.md", "cmake")
FARM_ONLY = "CLI11 fmt nlohmann_json pugixml SQLiteCpp tomlplusplus GTest benchmark".split()


class Library(InstallTest):
    def build_game(self, recipe, *options):
        self.write("game/main.cpp", examples("docs/engine.md", "cpp")[0])
        head = "cmake_minimum_required(VERSION 3.22)\nproject(game CXX)\nenable_testing()\n"
        game = self.write("game/CMakeLists.txt", head + recipe).parent
        build = self.build_project(
            game, "-DCMAKE_CXX_COMPILER=g++", "-DCMAKE_C_COMPILER=false",
            "-DCMAKE_CXX_FLAGS=" + " ".join(BARE_CXX),
            *(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in FARM_ONLY), *options)
        self.assertEqual(self.succeed(build / "game"), FIRST_PATH)
        return build

    def test_find_package(self):
        self.build_game(FIND_PACKAGE, f"-DCMAKE_PREFIX_PATH={self.install()}")

    def test_fetch_content_builds_the_engine_alone(self):
        # A repository of the working tree, so that what is not committed yet is tested too.
        origin = self.folder / "origin"
        shutil.copytree(SOURCE / "engine", origin / "engine")
        shutil.copy(SOURCE / "CMakeLists.txt", origin)
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]):
            self.succeed("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid",
                         *words, cwd=origin)
        build = self.build_game(FETCH_CONTENT, f"-DHULLWALK_URL={origin.as_uri()}",
                                "-DHULLWALK_BATCH_FILES=ON")
        self.assertIn("Total Tests: 0", self.succeed("ctest", "-N", cwd=build))
        targets = {file.name for file in build.rglob("*.dir") if any(file.rglob("*.o"))}
        self.assertEqual(targets, {"game.dir", "hullwalk_engine.dir"})

    def test_the_shared_library_exports_its_header_and_nothing_else(self):
        prefix = self.install()
        header = (prefix / "include/hullwalk/hullwalk.h").read_text()
        symbols = self.succeed("nm", "-D", "--defined-only", "-j", *prefix.rglob("libhullwalk.so"))
        self.assertEqual(set(symbols.split()), set(re.findall(r"\b(hullwalk_\w+)\(", header)))

    def test_an_adapter_builds_against_the_installed_farm(self):
        prefix = self.install()
        build = self.build_project(prefix / "share/doc/hullwalk/examples/c",
                                   f"-DCMAKE_PREFIX_PATH={prefix}")
        scene = self.write("a.scene", "scene 1\nworld 4 4\nblock 1 0 2 3\npath .5 .5 3.5 .5")
        self.assertIn("reached", self.succeed(prefix / "bin/hullwalk", "run", scene, "--command",
                                              shlex.quote(str(build / "my-pathfinder"))))


class Manual(InstallTest):
    PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted(SOURCE.glob("docs/*.md")))]

    def all_examples(self, language):
        found = {page: some for page in self.PAGES if (some := examples(page, language))}
        self.assertTrue(found)
        return found.items()

    def test_its_programs_build_by_pkg_config_and_run(self):
        prefix = self.install()
        folder = next(prefix.rglob("hullwalk.pc")).parent

        def run(source, package, *compiler):
            flags = self.succeed("pkg-config", "--cflags", "--libs", package,
                                 PKG_CONFIG_PATH=folder.relative_to(self.folder))
            self.succeed(*compiler, *STRICT, source, *flags.split(), "-o", "example")
            return self.succeed("./example", LD_LIBRARY_PATH=folder.parent)

        for page, fragments in self.all_examples("cpp"):
            with self.subTest(page):
                run(self.write("a.cpp", as_program(fragments)), "hullwalk", "g++", "-std=c++20",
                    "-Wno-missing-field-initializers", *BARE_CXX)
        for _, (program,) in self.all_examples("c"):
            self.assertEqual(run(self.write("a.c", program), "hullwalk-c", "cc", "-std=c99"),
                             FIRST_PATH)
        for _, (program,) in self.all_examples("python"):
            if "hullwalk_subject" in program:
                search = "def my_search(is_open, start, goal): return [start]\n"
                subject = self.write("mine.py", search + program)
                scene = self.write("a.scene", "scene 1\nworld 1 1\npath 0.5 0.5 0.5 0.5\n")
                self.succeed(prefix / "bin/hullwalk", "run", scene,
                             "--command", "python3 " + subject.name)
                continue
            self.assertEqual(self.succeed("python3", "-c", program, LD_LIBRARY_PATH=folder.parent),
                             "a rectangle needs x0 < x1 and y0 < y1\n")

    def test_its_scenes_pass_and_its_commands_have_their_options(self):
        hullwalk = self.install() / "bin/hullwalk"
        for _, scenes in self.all_examples("scene"):
            for scene in scenes:
                self.succeed(hullwalk, "run", self.write("a.scene", scene))
        for page in self.PAGES:
            text = re.sub(r"'[^'\n]*'", "''", (SOURCE / page).read_text())
            usage = r"(?:^|`|/)hullwalk ([a-z][a-z-]*)([^`#|&\n]*)"
            for command, rest in re.findall(usage, text, re.M):
                described = self.succeed(hullwalk, command, "--help")
                self.assertIn(f"Usage: hullwalk {command} ", described, page)
                for option in re.findall(r" (--[a-z-]+)", rest):
                    self.assertRegex(described, option + r"\b", page)

    def test_its_invariant_compiles(self):
        (source,) = examples("docs/contributing.md", r"c\+\+")
        self.succeed("g++", "-std=c++20", *STRICT, "-fsyntax-only", "-I", SOURCE / "fuzz",
                     self.write("a.cpp", source))

    def test_its_links_lead_somewhere(self):
        for page in self.PAGES:
            file = SOURCE / page
            for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^)#:]*)\)", file.read_text()):
                headings = re.findall(r"^#+ (.*)", (file.parent / (name or file.name)).read_text(),
                                      re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                self.assertIn(anchor, ["", *anchors], f"{page}: {name}")
