"""Adding up rewards over time and over chance."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.spans import from_span
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.reinforcement.registry import AGENTS, GAMMA, topic
from quizzes.calculations.writing import equation, plain, table, tex, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Episode:
    rewards: tuple[int, ...]
    gamma: Fraction

    @property
    def given(self) -> Json:
        return {"rewards": list(self.rewards), "gamma": float(self.gamma)}

    def present(self, rng: Random) -> str:
        opening = f"{rng.choice(AGENTS).name} earns these rewards, and then its episode ends"
        discount = f"The discount factor is {equation(GAMMA, self.gamma)}."
        if rng.random() < 0.5:
            return f"{opening}: {', then '.join(map(plain, self.rewards))}. {discount}"
        return f"{opening}.\n\n{table(['Step', 'Reward'], enumerate(self.rewards, start=1))}\n\n{discount}"


def episode(rng: Random, level: Level) -> Episode:
    """Three rewards, then four and five with penalties among them."""
    gains, penalties = {"easy": (3, 0), "medium": (3, 1), "hard": (3, 2)}[level]
    rewards = [rng.randint(1, 10) for _ in range(gains)] + [-rng.randint(1, 6) for _ in range(penalties)]
    rng.shuffle(rewards)
    return Episode(tuple(rewards), from_span(rng, (0.5, 0.9, 0.1)))


@topic.calculation(
    "discounted-return",
    "Discounted return",
    draws=episode,
    answer=Real(decimals=2),
    names=["discounted reward", "cumulative reward", "reinforcement learning"],
    ambiguous_names=["discounted return", "discount factor", "value function", "long-term reward"],
)
def discounted_return(e: Episode) -> Solution:
    rewards, gamma = e.rewards, e.gamma
    factors = [gamma**delay for delay in range(len(rewards))]
    terms = [reward * factor for reward, factor in zip(rewards, factors, strict=True)]
    total = sum(terms, Fraction())
    return Solution(
        question="What is the **discounted return** from the start? It adds up the rewards. The first counts "
        f"in full, and each further step of delay multiplies a reward's worth by ${GAMMA}$.",
        value=total,
        steps=[
            f"A reward that comes $k$ steps after the first is multiplied by ${tex(gamma)}^k$.",
            table(
                ["$k$", "Reward", "Factor", "Worth"],
                zip(range(len(rewards)), rewards, factors, terms, strict=True),
            ),
            f"The last column adds up to {equation('G', total)}.",
        ],
        mistakes={
            "That adds the rewards without discounting them.": sum(rewards),
            "That discounts the first reward too. It counts in full.": gamma * total,
            "That discounts every later reward just once. The discount grows with each step.": rewards[0]
            + gamma * sum(rewards[1:]),
        },
        droppable_mistakes={
            "That runs backwards, counting the last reward in full.": sum(
                reward * factor for reward, factor in zip(reversed(rewards), factors, strict=True)
            ),
        },
        also_right=[
            *(sum(round_to(term, places) for term in terms) for places in (2, 3)),
            *(
                sum(
                    reward * round_to(factor, places) for reward, factor in zip(rewards, factors, strict=True)
                )
                for places in (2, 3)
            ),
        ],
    )


# The action, what its payoff is counted in, and a typical size of one.
_GAMBLES = (
    ("A warehouse robot considers a shortcut through a busy aisle.", "points", 1),
    ("An agent in a video game considers opening a guarded chest.", "points", 5),
    ("A delivery drone considers flying through a gusty valley.", "points", 1),
    ("A shop's pricing system considers offering a customer a voucher.", "euros", 1),
    ("A bakery's planning system considers baking an extra batch.", "euros", 5),
)


@dataclass(frozen=True, slots=True)
class Gamble:
    payoffs: tuple[int, ...]
    chances: tuple[Fraction, ...]
    action: str
    unit: str
    hides_last_chance: bool = False

    @property
    def given(self) -> Json:
        return {"payoffs": list(self.payoffs), "chances": list(map(float, self.chances))}

    def present(self, rng: Random) -> str:
        in_percent = rng.random() < 0.5
        chances = [f"{plain(100 * each)}%" if in_percent else plain(each) for each in self.chances]
        if self.hides_last_chance:
            chances[-1] = "the rest"
        outcomes = (f"{'Gains' if each > 0 else 'Loses'} {abs(each)} {self.unit}" for each in self.payoffs)
        listed = table(["Outcome", "Probability"], zip(outcomes, chances, strict=True))
        return f"{self.action} Exactly one of these outcomes would follow.\n\n{listed}"


def gamble(rng: Random, level: Level) -> Gamble:
    """Two outcomes, three, or four of which one's probability must be worked out."""
    count, parts = {"easy": (2, 10), "medium": (3, 20), "hard": (4, 20)}[level]
    action, unit, size = rng.choice(_GAMBLES)
    signs = rng.sample([1, -1, 1, -1][:count], count)
    cuts = [0, *sorted(rng.sample(range(1, parts), count - 1)), parts]
    return Gamble(
        tuple(sign * size * each for sign, each in zip(signs, rng.sample(range(2, 21), count), strict=True)),
        tuple(Fraction(end - start, parts) for start, end in pairwise(cuts)),
        action,
        unit,
        hides_last_chance=level == "hard",
    )


@topic.calculation(
    "expected-reward",
    "Expected reward",
    draws=gamble,
    answer=Real(decimals=2),
    names=["expected reward", "reward function", "reward function engineering", "Markov decision process"],
    ambiguous_names=["reward", "expected payoff", "MDP"],
)
def expected_reward(g: Gamble) -> Solution:
    outcomes = list(zip(g.chances, g.payoffs, strict=True))
    terms = [chance * payoff for chance, payoff in outcomes]
    rest = equation(" - ".join(["1", *map(tex, g.chances[:-1])]), g.chances[-1])
    likeliest = [payoff for chance, payoff in outcomes if chance == max(g.chances)]
    return Solution(
        question=f"What is the action's **expected reward** in {g.unit}: its average over very many tries, "
        "with losses counted as negative?",
        value=sum(terms),
        steps=[
            *([f"The last outcome has the probability {rest}."] if g.hides_last_chance else []),
            "Multiply each reward by its probability, and add.",
            "\n".join(f"- {equation(times(chance, payoff), chance * payoff)}" for chance, payoff in outcomes),
            f"These add up to ${tex(sum(terms))}$.",
        ],
        mistakes={
            "That is the plain mean of the outcomes, which ignores their probabilities.": Fraction(
                sum(g.payoffs), len(g.payoffs)
            ),
            "That counts losses as gains. They are negative.": sum(map(abs, terms)),
        },
        droppable_mistakes={
            **({"That is only the likeliest outcome.": likeliest[0]} if len(likeliest) == 1 else {}),
            "That counts only the gains, and leaves out the losses.": sum(term for term in terms if term > 0),
        },
    )
