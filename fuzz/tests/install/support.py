"""What the tests of an installed Hullwalk share. CTest names the build folder."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("HULLWALK_BUILD", SOURCE / "build"))
STRICT = ["-Wall", "-Wextra", "-Werror"]
BARE_CXX = ["-fno-exceptions", "-fno-rtti"]


def examples(page, language):
    text = (SOURCE / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def as_program(fragments):
    """A page's C++ examples follow on from each other, in one function."""
    lines = "".join(fragments).splitlines(True)
    if any(line.startswith("int main") for line in lines):
        return "".join(lines)
    return ("#include <cstdio>\n#include <hullwalk/hullwalk.hpp>\nusing namespace hullwalk;\n"
            f"int main() {{\n{''.join(lines)}}}\n")


class InstallTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" été")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def attempt(self, *words, cwd=None, **environment):
        return subprocess.run([str(word) for word in words], cwd=cwd or self.folder, text=True,
                              env={**os.environ, **{k: str(v) for k, v in environment.items()}},
                              stdin=subprocess.DEVNULL, capture_output=True)

    def succeed(self, *words, **options):
        done = self.attempt(*words, **options)
        self.assertEqual(done.returncode, 0, f"{words}\n{done.stdout}{done.stderr}")
        return done.stdout

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def install(self):
        """And moves it, which no file in it may mind."""
        self.succeed("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "prefix")

    def build_project(self, source, *options):
        build = self.folder / f"{source.name}-build"
        self.succeed("cmake", "-S", source, "-B", build, "-G", "Ninja", *options)
        self.succeed("cmake", "--build", build)
        return build
