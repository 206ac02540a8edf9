"""The test of the design: a new region is one file and one line, and then shows everywhere."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_manuals_toy_region_shows_on_every_page_and_in_every_export(tmp_path):
    for part in "explorer", "pages", "assets", "tests":
        shutil.copytree(ROOT / part, tmp_path / part)
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    rules = tmp_path / "explorer" / "core" / "rules"
    example = re.search(r"## Add a rule.*?```python(.*?)```", manual, re.S)[1]
    (rules / "ceiling.py").write_text(example)
    line = '    "conformal:FullCPHull",\n'
    registry = (rules / "__init__.py").read_text(encoding="utf-8")
    registry = registry.replace(line, f'{line}    "ceiling:Ceiling",\n')
    (rules / "__init__.py").write_text(registry, encoding="utf-8")

    command = [sys.executable, "-m", "tests.model.new_region"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.strip() == "found everywhere", done.stderr[-3000:]
