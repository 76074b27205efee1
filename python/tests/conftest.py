import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def repository():
    return Path(__file__).parents[2]


@pytest.fixture
def program():
    """The command that pip installed."""
    return Path(sys.executable).with_name("croupier")


@pytest.fixture
def command(program, tmp_path):
    def run(*arguments, status=0):
        done = subprocess.run(
            [program, *map(str, arguments)], cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 else done.stderr

    return run
