"""Named detection rules, the evidence that they give, and decisions by weight of evidence."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ogive.importing import thresholds


class Rule[Context, Value](NamedTuple):
    """Where `predicate(context)` is true, the rule supports `value` with `weight`."""

    name: str
    value: Value
    weight: float
    predicate: Callable[[Context], Any]


class Evidence(NamedTuple):
    """The rule named `rule` supported `value` for `subject`, such as "orientation" or "row 3"."""

    subject: str
    rule: str
    value: Hashable
    weight: float


class Decision[Value](NamedTuple):
    value: Value
    margin: float  # of `value` over the runner-up
    evidence: list[Evidence]

    @property
    def is_narrow(self) -> bool:
        return self.margin < thresholds.MIN_MARGIN


@dataclass
class RuleSet[Context, Value: Hashable]:
    """The rules for one decision. `default` starts with `MIN_MARGIN`, and wins ties."""

    default: Value
    rules: list[Rule[Context, Value]] = field(default_factory=list)

    def add_rule(
        self, value: Value, weight: float
    ) -> Callable[[Callable[[Context], Any]], Callable[[Context], Any]]:
        """Return a decorator that registers a predicate under its own name."""

        def register(predicate: Callable[[Context], Any]) -> Callable[[Context], Any]:
            self.rules.append(Rule(predicate.__name__, value, weight, predicate))
            return predicate

        return register

    def decide(self, context: Context, subject: str) -> Decision[Value]:
        """Return the value with the greatest total weight among the rules that hold in `context`."""
        return self._weigh([rule for rule in self.rules if rule.predicate(context)], subject)

    def decide_each[Subject](
        self, context: Context, describe: Callable[[Subject], str]
    ) -> dict[Subject, Decision[Value]]:
        """Decide for many subjects, where each predicate returns those for which it holds.

        A subject for which no rule holds is omitted, and has the default value.
        """
        matches: dict[Subject, list[Rule[Context, Value]]] = {}
        for rule in self.rules:
            for subject in dict.fromkeys(rule.predicate(context)):
                matches.setdefault(subject, []).append(rule)
        return {subject: self._weigh(rules, describe(subject)) for subject, rules in matches.items()}

    def _weigh(self, rules: list[Rule[Context, Value]], subject: str) -> Decision[Value]:
        weights: dict[Value, float] = {self.default: thresholds.MIN_MARGIN}
        for rule in rules:
            weights[rule.value] = weights.get(rule.value, 0) + rule.weight
        best = max(weights, key=weights.__getitem__)
        margin = weights.pop(best) - max(weights.values(), default=0)
        return Decision(best, margin, [Evidence(subject, *rule[:3]) for rule in rules])
