"""Compiles the search kernels, and gives the checker the pages that it relies on.

Where C cannot be compiled the build goes on without the kernels, and they run interpreted.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

KERNELS = Path("src/tlverify/search/kernels")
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


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        # An error in a kernel's source stops the build here. Only the C compiler's failure is forgiven.
        translated = cythonize(
            self.extensions, build_dir=self.build_temp, include_path=["src"], compiler_directives=DIRECTIVES
        )
        for kernel, in_c in zip(self.extensions, translated):
            kernel.sources = in_c.sources
            if self.compiler.compiler_type != "msvc":
                kernel.extra_compile_args = ["-O3", "-g0"]  # some Pythons ask for -O2, which vectorises little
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
    setup(
        ext_modules=[
            extension(types.with_suffix(".py")) for types in sorted(KERNELS.glob("*.pxd")) if types.stem != "machine"
        ],
        cmdclass={"build_ext": BuildKernels, "build_py": BuildWithPages},
        options={"build": {"build_base": scratch}},
    )
