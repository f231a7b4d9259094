"""Say what survives: answer a question again under other treatments, and compare the answers."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from occam.phrases import listed, sentence
from occam.verdict.caution import Caution, Kind


class Finding(NamedTuple):
    """One analysis's answer on one topic."""

    answer: object  # Which way the data lean.
    is_clear: bool
    claim: str  # The answer as a clause, or nothing if the lean is not worth a mention.
    question: str  # A clause too, such as "whether it bends".


type Findings = Mapping[str, Finding]
type Analysis = Callable[[], Findings]
NO_ANSWER = Finding(None, False, "", "")


class Survey:
    """The main findings, what each hangs on, and a caution for each treatment that mattered."""

    def __init__(self, findings: Findings) -> None:
        self.findings, self.cautions = findings, list[Caution]()
        self.hinges = {topic: list[str]() for topic in findings}

    def treat(
        self, name: str, hinge: str, analysis: Analysis, symptom: str = "", kind: Kind = "misfit"
    ) -> bool:
        """Try another analysis, "without it" say, and return whether it had an answer.

        A clear finding hangs on `hinge` unless it stays clear or, under another prior, leans alike.
        """
        moved, is_strict = {}, kind != "prior"
        try:
            others, is_answered = analysis(), True
        except ValueError, ArithmeticError:
            others, is_answered = (
                dict.fromkeys(self.findings if is_strict else (), NO_ANSWER),
                False,
            )
        for topic, main in self.findings.items():
            other = others.get(topic, main)
            is_clear = main.is_clear or (other.is_clear and is_strict)
            if other.answer != main.answer or (is_strict and other.is_clear != main.is_clear):
                self.hinges[topic] += [hinge] if is_clear else []
                if is_clear or (main.claim and not is_strict):
                    moved[main] = other.claim if other.is_clear or not is_strict else ""
        before = ", and ".join(main.claim for main in moved if main.is_clear and is_strict)
        opened = [main.question for main, claim in moved.items() if not claim]
        after = [*filter(None, moved.values()), opened and f"it is open {listed(opened)}"]
        effect = ", and ".join(map(str, filter(None, after)))
        effect = effect or "no finding changes, though the estimates may" * bool(symptom and others)
        said = [before and f"as the data stand, {before}", effect and f"{name}, {effect}"]
        if text := " ".join(map(sentence, filter(None, [symptom, *said]))):
            self.cautions.append(Caution(kind, text))
        return is_answered

    def holds(self, topic: str) -> bool:
        """Whether a finding is clear, and every treatment agrees."""
        return self.findings[topic].is_clear and not self.hinges[topic]

    def hanging(self, topic: str) -> str:
        """The sentence for a finding that hangs on something."""
        return sentence(f"{self.findings[topic].question} hangs on {on_each(self.hinges[topic])}")


def on_each(hinges: Iterable[str]) -> str:
    """What follows the words "hangs on"."""
    return ", and on ".join(dict.fromkeys(hinges))
