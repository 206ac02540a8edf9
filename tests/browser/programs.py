import os
import shutil

import pytest


def program(name):
    """The path of a program that some tests need. Without it they are skipped, except in CI."""
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return found
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {name} on PATH.")
    pytest.skip(f"{name} is not on PATH")
