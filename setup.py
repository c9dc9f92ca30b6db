"""Has CMake build the module and the command for a wheel. Both share one compilation of the solver."""
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Not `build`, which setuptools would choose and which is that of tools/build.
BUILD = "build-wheel"


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        if shutil.which("cmake") is None:
            sys.exit("Taut needs CMake and some libraries. On Debian, `tools/setup python` installs them.")
        generator = ["-G", "Ninja"] if shutil.which("ninja") else []
        # An earlier build in this folder may have been for another Python.
        subprocess.run(["cmake", "--fresh", "-B", BUILD, *generator, "-DCMAKE_UNITY_BUILD=ON", "-DTAUT_PYTHON=ON",
                        f"-DPython_EXECUTABLE={sys.executable}", *shlex.split(os.environ.get("CMAKE_ARGS", ""))],
                       check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        subprocess.run(["cmake", "--build", BUILD, "--parallel", jobs], check=True)
        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(BUILD, "python", "taut", module.name), module)


setup(
    version=re.findall(r"project\(taut VERSION (\S+)", Path("CMakeLists.txt").read_text(encoding="utf-8"))[0],
    package_dir={"": "python"},
    packages=["taut"],
    package_data={"taut": ["py.typed", "*.pyi"]},
    ext_modules=[Extension("taut._native", sources=[])],
    # As `scripts` they would have to be text. A launcher in Python would slow down each start.
    data_files=[("bin", [f"{BUILD}/taut", f"{BUILD}/taut-verify", "tools/taut-slurm"])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": BUILD}},
)
