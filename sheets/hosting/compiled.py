"""Compiled templates, kept in the data folder. Compiling them takes as long as all the rest of a start."""

import pickle
from contextlib import suppress
from pathlib import Path

import jinja2
from django.conf import settings
from jinja2.bccache import Bucket


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """A file that is damaged, or that cannot be written, only means compiling again."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        # By name alone, so that a release that is installed elsewhere leaves no files behind.
        return super().get_cache_key(name)

    def get_source_checksum(self, source: str) -> str:
        # The compiled code also depends on Jinja, and on `sheets.templating`.
        return super().get_source_checksum(f"{jinja2.__version__} {settings.RELEASE} {source}")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)
