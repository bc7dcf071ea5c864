import ast
from collections import Counter
from pathlib import Path

import slotgame


def test_no_two_classes_have_one_name():
    trees = [ast.parse(path.read_bytes()) for path in Path(slotgame.__file__).parent.rglob("*.py")]
    names = Counter(node.name for tree in trees for node in tree.body if type(node) is ast.ClassDef)
    assert len(names) > 50
    assert [name for name, classes in names.items() if classes > 1] == []
