"""One idea has one word, on screen and in the manual."""

import ast
import re

from slotgame.text.glossary import GLOSSARY
from slotgame.ui.keys import LETTERS
from tests.cli.test_manual import PAGES, ROOT

# Each of these says what a word of the glossary says.
SYNONYMS = re.compile(
    r"\b(g[ai]v(e|es|en|ing) up|prices?|missed|odds|upside|margin(?!-)|ladder|best play)\b",
    re.IGNORECASE,
)


def sentences_in(file):
    """Yield the strings of a module that have several words, apart from its docstrings."""
    nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in docstrings and " " in str(node.value):
            yield str(node.value)


def test_no_sentence_of_the_product_has_a_synonym_of_a_glossary_word():
    sentences = [*sentences_in(file) for file in (ROOT / "slotgame").rglob("*.py")]
    assert GLOSSARY["cost"] in sentences
    assert [each for each in sentences if SYNONYMS.search(each)] == []


def test_the_manual_has_no_synonym_but_in_the_names_of_keys():
    prose = re.sub(r"`[^`]*`", "", "".join(PAGES.values()))
    assert [found[0] for found in SYNONYMS.finditer(prose)] == []


def test_the_manual_lists_the_glossary_and_the_table_of_keys():
    page = PAGES[ROOT / "docs/playing.md"]
    assert len(GLOSSARY) <= 15
    assert dict(re.findall(r"^- \*\*(.+)\*\*: (.+)$", page, re.MULTILINE)) == GLOSSARY
    listed = dict(re.findall(r"\| `([a-z])` \| ([^|]+) (?=\|)", page))
    assert listed == {letter: meaning for letter, (_, meaning) in LETTERS.items()}
