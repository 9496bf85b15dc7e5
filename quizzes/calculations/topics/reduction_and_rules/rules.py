"""Association rules: support, confidence and the Apriori algorithm."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Proportion
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.reduction_and_rules.registry import topic
from quizzes.calculations.writing import added, equation, frac, plain, table, text, times
from quizzes.kinds.values import Json

_RULES = ("association rule mining", "association rule learning", "market basket analysis")


@dataclass(frozen=True, slots=True)
class Shop:
    name: str
    basket: str
    items: tuple[str, ...]

    @property
    def baskets(self) -> str:
        return f"{self.basket}s"

    def listing(self, contents: tuple[tuple[str, ...], ...]) -> str:
        rows = ((place, ", ".join(items)) for place, items in enumerate(contents, 1))
        return (
            f"{self.name} looks for association rules in these {len(contents)} {self.baskets}.\n\n"
            + table([self.basket.capitalize(), "Items"], rows)
        )


SHOPS = (
    Shop("A supermarket", "basket", ("bread", "milk", "eggs", "butter", "jam", "rice", "tea", "cheese")),
    Shop("A café", "order", ("coffee", "cake", "soup", "juice", "toast", "salad", "tea", "pie")),
    Shop("A hardware shop", "receipt", ("paint", "tape", "nails", "glue", "rope", "wire", "sand", "oil")),
    Shop("A stationer", "order", ("ink", "paper", "pens", "labels", "glue", "clips", "cards", "chalk")),
    Shop("A garden centre", "sale", ("seeds", "soil", "pots", "bulbs", "twine", "gloves", "bark", "canes")),
)


def _contents(rng: Random, items: list[str], count: int) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(sorted(rng.sample(items, rng.choice((1, 2, 2, 3, 3, 4))))) for _ in range(count))


@dataclass(frozen=True, slots=True)
class Rule:
    """The rule x → y, and how many of the baskets hold each side."""

    shop: Shop
    x: str
    y: str
    total: int
    with_x: int
    with_y: int
    with_both: int
    # The baskets themselves, if they are listed.
    contents: tuple[tuple[str, ...], ...] = ()
    # Whether the counts come as four groups that do not overlap.
    as_groups: bool = False

    @property
    def name(self) -> str:
        return f"{self.x} → {self.y}"

    @property
    def given(self) -> Json:
        return {
            "total": self.total,
            "with_x": self.with_x,
            "with_y": self.with_y,
            "with_both": self.with_both,
        }

    def present(self, rng: Random) -> str:
        s = self.shop
        if self.contents:
            return s.listing(self.contents)
        (one, with_one), (other, with_other) = rng.sample([(self.x, self.with_x), (self.y, self.with_y)], 2)
        both = self.with_both
        if not self.as_groups:
            return (
                f"{s.name} looks for association rules in {self.total:,} {s.baskets}. In all, {with_one} of "
                f"them contain {one} and {with_other} contain {other}. These counts include the {both} that "
                "contain both."
            )
        rows = [
            (one.capitalize(), both, with_one - both),
            (f"No {one}", with_other - both, self.total - with_one - with_other + both),
        ]
        return (
            f"{s.name} looks for association rules. The table counts all its {s.baskets} from one week "
            f"by whether they contain {one} and {other}.\n\n"
            + table([s.baskets.capitalize(), other.capitalize(), f"No {other}"], rows)
        )

    def working(self) -> str:
        """The three counts that support and confidence are made of."""
        total, with_x = equation(self.total), equation(self.with_x)
        if self.as_groups:
            only_x, only_y = self.with_x - self.with_both, self.with_y - self.with_both
            total = equation(
                added(self.with_both, only_x, only_y, self.total - self.with_x - only_y), self.total
            )
            with_x = equation(added(self.with_both, only_x), self.with_x)
        return (
            f"- All {self.shop.baskets}: {total}\n- With {self.x}: {with_x}\n"
            f"- With both {self.x} and {self.y}: {equation(self.with_both)}"
        )


def rule(rng: Random, level: Level) -> Rule:
    """Easy states the counts, medium lists the baskets, and hard has a two-way table."""
    shop = rng.choice(SHOPS)
    items = rng.sample(shop.items, 4)
    x, y = items[:2]
    if level == "medium":
        contents = _contents(rng, items, rng.randint(7, 10))
        with_x, with_y = (sum(item in each for each in contents) for item in (x, y))
        both = sum(x in each and y in each for each in contents)
        return Rule(shop, x, y, len(contents), with_x, with_y, both, contents)
    total = rng.choice((50, 100, 200, 250, 400, 500)) if level == "easy" else rng.randint(300, 1500)
    step = 5 if level == "easy" and total > 100 else 1
    both, only_x, only_y = (rng.randrange(total // 100 * 5 + 5, total * 3 // 10, step) for _ in range(3))
    return Rule(shop, x, y, total, both + only_x, both + only_y, both, as_groups=level == "hard")


@topic.calculation(
    "rule-support",
    "Support of a rule",
    draws=rule,
    answer=Proportion(decimals=2),
    names=[*_RULES, "Apriori algorithm"],
    ambiguous_names=["support", "rule support", "association rule"],
)
def rule_support(r: Rule) -> Solution:
    support = Fraction(r.with_both, r.total)
    return Solution(
        question=f"What is the **support** of the rule {r.name}? "
        "Take the support of the whole rule, not of its left side alone.",
        value=support,
        steps=[
            f"Support is the share of all {r.shop.baskets} that contain both sides of the rule.",
            r.working(),
            equation(text("support"), frac(r.with_both, r.total), support),
        ],
        mistakes={
            f"That is the confidence: it divides by the {r.shop.baskets} with {r.x}, not by all.": Fraction(
                r.with_both, r.with_x
            ),
            f"That is the support of {r.x} alone.": Fraction(r.with_x, r.total),
        },
        droppable_mistakes={
            "That counts those with either item, not with both.": Fraction(
                r.with_x + r.with_y - r.with_both, r.total
            ),
            "That multiplies the items' own supports, as if they were independent.": Fraction(
                r.with_x * r.with_y, r.total**2
            ),
        },
    )


@topic.calculation(
    "rule-confidence",
    "Confidence of a rule",
    draws=rule,
    answer=Proportion(decimals=2),
    names=_RULES,
    ambiguous_names=["confidence", "rule confidence", "association rule"],
)
def rule_confidence(r: Rule) -> Solution:
    confidence = Fraction(r.with_both, r.with_x)
    return Solution(
        question=f"What is the **confidence** of the rule {r.name}?",
        value=confidence,
        steps=[
            f"Confidence asks: of the {r.shop.baskets} with {r.x}, what share also contain {r.y}?",
            r.working(),
            equation(text("confidence"), frac(r.with_both, r.with_x), confidence),
        ],
        mistakes={
            f"That is the confidence of the reverse rule, {r.y} → {r.x}.": Fraction(r.with_both, r.with_y),
            f"That is the support: it divides by all the {r.shop.baskets}.": Fraction(r.with_both, r.total),
        },
        droppable_mistakes={
            f"That is the lift: the confidence divided by the support of {r.y}.": (
                confidence / Fraction(r.with_y, r.total)
            ),
            f"That is the share of those with {r.x} that lack {r.y}.": 1 - confidence,
        },
        also_right=rounded_early(
            lambda support: support(r.with_both / r.total) / support(r.with_x / r.total), stages=1
        ),
    )


@dataclass(frozen=True, slots=True)
class ItemCounts:
    shop: Shop
    counts: dict[str, int]
    total: int
    minimum: Fraction
    as_shares: bool = False
    # The baskets themselves, if they are listed.
    contents: tuple[tuple[str, ...], ...] = ()

    @property
    def given(self) -> Json:
        supports = [count / self.total for count in self.counts.values()]
        return {"supports": supports, "minimum": float(self.minimum)}

    def present(self, rng: Random) -> str:
        s = self.shop
        if self.contents:
            facts = s.listing(self.contents)
        else:
            heading, whole = ("Support", self.total) if self.as_shares else (s.baskets.capitalize(), 1)
            rows = ((item.capitalize(), Fraction(count, whole)) for item, count in self.counts.items())
            facts = (
                f"{s.name} looks for association rules in {self.total:,} {s.baskets}. The table shows how "
                f"often each of its items appears.\n\n{table(['Item', heading], rows)}"
            )
        minimum = plain(self.minimum) if self.as_shares else f"{plain(100 * self.minimum)}%"
        return f"{facts}\n\nIt {rng.choice(('runs', 'uses'))} Apriori with a minimum support of {minimum}."


def item_counts(rng: Random, level: Level) -> ItemCounts:
    """Easy states the supports, medium gives counts, and hard lists the baskets."""
    shop = rng.choice(SHOPS)
    items = rng.sample(shop.items, 8 if level == "medium" else 7)
    if level == "hard":
        contents = _contents(rng, items, 10)
        counts = {item: count for item in items if (count := sum(item in each for each in contents))}
        return ItemCounts(shop, counts, 10, Fraction(rng.choice((25, 35)), 100), contents=contents)
    total = rng.choice((200, 400, 500, 800))
    counts = {item: total * rng.randint(3, 55) // 100 for item in items}
    return ItemCounts(shop, counts, total, Fraction(rng.randrange(10, 36, 5), 100), as_shares=level == "easy")


@topic.calculation(
    "apriori-candidate-pairs",
    "Candidate pairs in Apriori",
    draws=item_counts,
    answer=Count(),
    names=["Apriori algorithm", "frequent itemset", "frequent itemset mining"],
    # "A priori" is the same name once its space is gone.
    ambiguous_names=["Apriori", "Apriori principle", "minimum support"],
)
def apriori_candidate_pairs(c: ItemCounts) -> Solution:
    needed = c.minimum * c.total
    frequent = {item: count for item, count in c.counts.items() if count >= needed}
    f = len(frequent)
    if needed in c.counts.values() or f < 3:
        raise Degenerate("An item sits on the threshold, or too few are frequent.")
    whole = c.total if c.as_shares else 1
    listed = ", ".join(f"{item} ({plain(Fraction(count, whole))})" for item, count in frequent.items())
    threshold = (
        f"a support of at least {plain(c.minimum)}"
        if c.as_shares
        else f"a count of at least {equation(times(c.minimum, c.total), needed)}"
    )
    return Solution(
        question="After its pass over the single items, how many **candidate pairs** (item sets of size 2) "
        "does the algorithm generate?",
        value=math.comb(f, 2),
        steps=[
            f"An item is frequent if it has {threshold}. There are {f} such items: {listed}.",
            "A pair can be frequent only if both its items are, so Apriori pairs only these.",
            equation(text("pairs"), frac(times(f, f - 1), 2), math.comb(f, 2)),
        ],
        mistakes={
            "That pairs all the items. Apriori first drops those below the minimum support.": math.comb(
                len(c.counts), 2
            ),
            "That counts each pair twice, but an item set has no order.": f * (f - 1),
        },
        droppable_mistakes={
            "That is the number of frequent items, not of their pairs.": f,
            "That also pairs each frequent item with itself.": math.comb(f + 1, 2),
        },
    )
