"""Say what survives: a question is answered again under other treatments, and the answers compared.

Every question about a table goes through `survey`. None has a check of its own that vetoes.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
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


class Treatment(NamedTuple):
    """Another reasonable analysis. It leaves alone any topic on which it has no finding."""

    kind: Kind
    name: str  # As in "without row 3".
    hinge: str  # What a finding hangs on if this overturns it, as in "row 3".
    findings: Findings
    symptom: str = ""  # What in the data calls for it.
    is_strict: bool = True  # A finding must stay clear. Otherwise it need only lean the same way.


@dataclass(frozen=True)
class Survey:
    """The main findings, what each hangs on, and a caution for each treatment that mattered."""

    findings: Findings
    hinges: Mapping[str, list[str]]
    cautions: list[Caution]

    def holds(self, topic: str) -> bool:
        """Whether a finding is clear, and every treatment agrees."""
        return self.findings[topic].is_clear and not self.hinges[topic]

    def hanging(self, topic: str) -> str:
        """The sentence for a finding that hangs on something."""
        return sentence(f"{self.findings[topic].question} hangs on {on_each(self.hinges[topic])}")


def survey(findings: Findings, treatments: Iterable[Treatment]) -> Survey:
    """Compare each treatment's findings with the main ones."""
    hinges, cautions = {topic: list[str]() for topic in findings}, []
    for treatment in treatments:
        moved = {}
        for topic, main in findings.items():
            other = treatment.findings.get(topic, main)
            if treatment.is_strict:
                hangs = (main.is_clear or other.is_clear) and other[:2] != main[:2]
            else:
                hangs = main.is_clear and other.answer != main.answer
            if hangs:
                hinges[topic].append(treatment.hinge)
            if hangs or (not treatment.is_strict and main.claim and other.answer != main.answer):
                moved[main] = other.claim if other.is_clear or not treatment.is_strict else ""
        said = [treatment.symptom] if treatment.symptom else []
        if before := [main.claim for main in moved if main.is_clear and treatment.is_strict]:
            said.append(sentence(f"as the data stand, {', and '.join(before)}"))
        if moved:
            opened = [main.question for main, claim in moved.items() if not claim]
            after = [
                *filter(None, moved.values()),
                *([f"it is open {listed(opened)}"] if opened else []),
            ]
            said.append(sentence(f"{treatment.name}, {', and '.join(after)}"))
        elif said and treatment.findings:
            said.append(sentence(f"{treatment.name}, no finding changes, though the estimates may"))
        if said:
            cautions.append(Caution(treatment.kind, " ".join(said)))
    return Survey(findings, hinges, cautions)


def on_each(hinges: Iterable[str]) -> str:
    """What follows the words "hangs on"."""
    return ", and on ".join(dict.fromkeys(hinges))
