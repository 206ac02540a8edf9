"""A class name has one meaning in the whole package."""

import ast
from collections import Counter
from pathlib import Path

import explorer


def test_no_two_public_classes_share_a_name():
    names = Counter(
        node.name
        for path in Path(explorer.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
