import subprocess
from pathlib import Path

import pytest
import taut


@pytest.fixture(autouse=True)
def in_a_folder_with_the_examples(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(Path(__file__).resolve().parents[2] / "data")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs `taut`, and returns its standard output."""
    return lambda *words: subprocess.run(["taut", *words], capture_output=True, text=True).stdout


@pytest.fixture
def chain():
    return taut.Problem().constrain("b", "a", "[1,2]").constrain("c", "b", "(0.1,4]").measure("c", "a")


@pytest.fixture
def hard(command):
    """A network that no machine decides within a test's patience."""
    Path("hard.tcsp").write_text(command("generate", "dtp", "--size", "400"))
    return taut.load("hard.tcsp")
