"""Compiles the search kernels and the checker's twins, and gives the checker the pages that it relies on.

Where there is no compiler the build goes on without them: the kernels run interpreted, and the checker's own walks run.
"""

import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from Cython.Build import cythonize
from pybind11.setup_helpers import Pybind11Extension
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

KERNELS = Path("src/tlverify/search/kernels")
TWINS = Path("src/tlverify/twins/cpp")
CHECKER_PAGES = ("docs/definitions.md", "docs/certificates.md", "docs/trust.md", "encodings/*.md")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; the C types are in the .pxd files
    "cdivision": True,
    "auto_pickle": False,
}


def extension(source: Path) -> Extension:
    name = ".".join(source.with_suffix("").relative_to("src").parts)
    return Extension(name, [source.as_posix()], include_dirs=[str(KERNELS)], optional=True)


def twins() -> Extension:
    headers = [path.as_posix() for path in TWINS.glob("*.hpp")]
    source = (TWINS / "module.cpp").as_posix()
    return Pybind11Extension("tlverify.twins._compiled", [source], depends=headers, cxx_std=17, optional=True)


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        # An error in a kernel's source stops the build here. Only the C compiler's failure is forgiven.
        twin, *kernels = self.extensions
        translated = cythonize(kernels, build_dir=self.build_temp, include_path=["src"], compiler_directives=DIRECTIVES)
        for kernel, in_c in zip(kernels, translated):
            kernel.sources = in_c.sources
        if self.compiler.compiler_type != "msvc":
            for kernel in kernels:
                kernel.extra_compile_args = ["-O3", "-g0"]  # some Pythons ask for -O2, which vectorises little
            # The twins' loops are too short to gain from that. They refuse to load on a processor without popcnt.
            twin.extra_compile_args += ["-O2", *["-mpopcnt"] * sysconfig.get_platform().endswith("x86_64")]
        self.parallel = True
        super().build_extensions()


class BuildWithPages(build_py):
    def run(self) -> None:
        super().run()
        for page in (page for pattern in CHECKER_PAGES for page in Path().glob(pattern)):
            target = Path(self.build_lib, "tlverify/checker/manual", page)
            self.mkpath(str(target.parent))
            self.copy_file(str(page), str(target))


# A lasting build/ folder would carry old extensions and deleted modules into later wheels.
with TemporaryDirectory() as scratch:
    typed = sorted(KERNELS.glob("*.pxd"))
    setup(
        ext_modules=[twins(), *(extension(types.with_suffix(".py")) for types in typed if types.stem != "machine")],
        cmdclass={"build_ext": BuildKernels, "build_py": BuildWithPages},
        options={"build": {"build_base": scratch}},
    )
