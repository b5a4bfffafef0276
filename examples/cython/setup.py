"""Builds the example: `python setup.py build_ext --inplace`."""

import sys

from Cython.Build import cythonize
from setuptools import Extension, setup  # type: ignore[import-untyped, unused-ignore]

import nardy

# Apple's compiler has no OpenMP, and there prange runs on one thread.
OPENMP = {"win32": ["/openmp"], "darwin": []}.get(sys.platform, ["-fopenmp"])

extension = Extension(
    "expectimax",
    ["expectimax.pyx"],
    include_dirs=[nardy.get_include()],
    extra_compile_args=OPENMP,
    extra_link_args=OPENMP,
)
setup(name="expectimax", ext_modules=cythonize(extension))  # type: ignore[no-untyped-call]
