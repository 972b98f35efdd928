"""Programs that some tests need. CI sets TLVERIFY_REQUIRE_TOOLS, so that a missing one cannot pass unnoticed."""

import os
import shutil

import pytest


def tool(name):
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("TLVERIFY_REQUIRE_TOOLS") else pytest.skip)(f"{name} is not installed")
    return path
