"""Hold a chapter's prose to its outputs.

chapter_NN.py defines check(nb, says). `nb` has the notebook's variables after a fresh run, and
says("a gain of {12}", value) asserts that the prose has that phrase and that the value rounds to
the number in braces. Any other figure in the prose must be in the same section's code, in
an output there that nbval compares, or declared with says.given as an input or a convention.
"""

import json
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import nbformat

CHAPTER = re.compile(r"(^# |\[[Cc]hapter |\| \[)$")  # What stands before a chapter's number.
NUMBER = re.compile(r"(?<![\w.^])\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d+)?%?")


def parse(text):
    """A written number's value, and half a unit of its last digit."""
    digits = text.replace(",", "").replace("−", "-").rstrip("%")
    unit = 0.01 if text.endswith("%") else 1
    return float(digits) * unit, 0.5000001 * unit * 10.0 ** -len(digits.partition(".")[2])


class Prose:
    def __init__(self, path):
        self.sections, self.shown, self.printed, self.problems = [""], [[]], "", []
        for cell in nbformat.read(path, 4).cells:
            if cell.cell_type == "markdown":
                first, *others = re.split(r"^(?=## )", cell.source, flags=re.M)
                self.sections[-1] += f" {first}"
                self.sections += others
                self.shown += [[] for _ in others]
                continue
            outputs = [out.get("text") or out.data.get("text/plain", "") for out in cell.outputs]
            self.printed += "\n".join(outputs)
            compared = [] if "nbval-ignore-output" in cell.metadata.get("tags", []) else outputs
            text = "\n".join([cell.source, *compared]).replace("_", "")
            self.shown[-1] += [parse(number)[0] for number in NUMBER.findall(text)]
        self.sections = [" ".join(section.split()) for section in self.sections]
        self.text, self.covered = " ".join(self.sections), []

    def __call__(self, phrase, *values, within=None):
        """The prose has this phrase, and its numbers in braces are these values."""
        self._find(re.sub(r"\{([−\d.,%]+)\}", r"\1", phrase))
        for text, value in zip(re.findall(r"\{([−\d.,%]+)\}", phrase), values, strict=True):
            stated, rounding = parse(text)
            if not abs(stated - value) <= (within or rounding):
                self.problems.append(f"“{phrase}”: {text} is really {value}")

    def truly(self, phrase, *conditions):
        """The prose has this phrase, and these conditions make it true."""
        self._find(phrase)
        if not (conditions and all(conditions)):
            self.problems.append(f"“{phrase}” is false: {conditions}")

    def given(self, *phrases):
        """These phrases hold inputs or conventions, not results."""
        for phrase in phrases:
            self._find(phrase)

    def _find(self, phrase):
        if phrase not in self.text:
            self.problems.append(f"“{phrase}” is not in the prose")
        self.covered.append(phrase)

    def check_the_rest(self):
        citations = r"## Further reading.*|\]\([^)]*\)|\b(1[79]|20)\d\d\b(?![.,]\d)"
        for section, shown in zip(self.sections, self.shown, strict=True):
            patterns = [citations, *map(re.escape, self.covered)]
            spans = [found.span() for each in patterns for found in re.finditer(each, section)]
            for match in NUMBER.finditer(section):
                if any(start <= match.start() < end for start, end in spans):
                    continue
                stated, rounding = parse(match[0])
                is_chapter = CHAPTER.search(section[: match.start()])
                is_count = is_chapter or (match[0].isdigit() and stated <= 12)
                if not is_count and not any(abs(stated - value) <= rounding for value in shown):
                    context = section[max(match.start() - 45, 0) : match.end() + 35]
                    self.problems.append(f"{match[0]} is unchecked in “{context}”")


def check_chapter(path, variables):
    says = Prose(path)
    stem = Path(path).stem
    name = f"chapter_{stem[:2]}" if stem[0].isdecimal() else f"page_{stem.replace('-', '_')}"
    checks = import_module(f"tests.chapters.{name}")
    checks.check(SimpleNamespace(**variables), says)
    says.check_the_rest()
    assert not says.problems, "\n".join(["", *(f"PROSE: {problem}" for problem in says.problems)])


def shown(name):
    """The points that a reader can drag in an explorer, as the page has them."""
    figure = import_module("occam").explore(name).drawn()["figure"]
    return json.loads(re.search(r'data-points="(.*?)"', figure)[1])


def result(name, **settings):
    """What an explorer gives at these settings."""
    return import_module("occam").explore(name, **settings).result
