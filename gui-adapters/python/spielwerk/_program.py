"""Where the `spielwerk` program is."""

from __future__ import annotations

import os
import shutil
import sysconfig


def locate(program: str | os.PathLike[str]) -> str:
    """On the `PATH`, or else where the wheel has put it, as in a virtual environment that is not activated."""
    name = os.fspath(program)
    return shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts")) or name
