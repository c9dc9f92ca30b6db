import doctest
import re
import subprocess
from pathlib import Path

import taut


def test_the_manual_shows_what_python_prints():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    for here_document in re.findall(r"^\$ (cat > .*?^> END)$", page, re.MULTILINE | re.DOTALL):
        subprocess.run(["bash", "-c", re.sub(r"(?m)^> ?", "", here_document)], check=True)
    examples = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0))
    assert outcome.failed == 0 and outcome.attempted > 10


def test_the_packages_own_example_is_true():
    assert doctest.testmod(taut) == (0, 3)
