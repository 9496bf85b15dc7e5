"""Chances estimated from counts: of the next state, and of losing a customer."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Proportion
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.reinforcement.registry import AGENTS, Agent, topic
from quizzes.calculations.writing import added, equation, frac, table, tex, text
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Trials:
    # A row for each action, and a column for each next state.
    counts: tuple[tuple[int, ...], ...]
    action: int
    next_state: int
    agent: Agent
    transposed: bool = False

    @property
    def given(self) -> Json:
        return {"counts": list(map(list, self.counts)), "action": self.action, "next_state": self.next_state}

    def present(self, rng: Random) -> str:
        agent = self.agent
        actions, states = list(agent.actions[: len(self.counts)]), list(agent.states)
        if self.transposed:
            header, names, rows = ["Next state", *actions], states, tuple(zip(*self.counts, strict=True))
        else:
            header, names, rows = ["Action", *states], actions, self.counts
        counts = table(header, ([name, *row] for name, row in zip(names, rows, strict=True)))
        return (
            f"{agent.name} tries its actions many times, always starting from the state "
            f"*{rng.choice(states)}*. The table counts where each action led.\n\n{counts}"
        )


def trials(rng: Random, level: Level) -> Trials:
    """Easy has two actions and medium three. Hard has larger counts, with the actions in columns."""
    actions, most = {"easy": (2, 18), "medium": (3, 50), "hard": (3, 180)}[level]
    counts = tuple(
        tuple(rng.randint(1, most // (1 + abs(action - state))) for state in range(3))
        for action in range(actions)
    )
    return Trials(counts, rng.randrange(actions), rng.randrange(3), rng.choice(AGENTS), level == "hard")


@topic.calculation(
    "transition-probability",
    "Transition probability",
    draws=trials,
    answer=Proportion(decimals=2),
    names=["Markov decision process"],
    ambiguous_names=["transition probability", "state transition", "transition model", "MDP"],
)
def transition_probability(t: Trials) -> Solution:
    action, state = t.agent.actions[t.action], t.agent.states[t.next_state]
    row = t.counts[t.action]
    count = row[t.next_state]
    return Solution(
        question=f"From these counts alone, with no smoothing, estimate the **transition probability**: the "
        f"chance that the next state is *{state}*, given that the action is *{action}*.",
        value=Fraction(count, sum(row)),
        steps=[
            f"The action *{action}* was tried {equation(added(*row), sum(row))} times, and {count} of those "
            f"tries led to *{state}*.",
            equation("P", frac(count, sum(row)), Fraction(count, sum(row))),
        ],
        mistakes={
            f"That divides by all trials. Only those of *{action}* count.": Fraction(
                count, sum(map(sum, t.counts))
            ),
            f"That divides by all arrivals in *{state}*, which gives the chance of the action.": Fraction(
                count, sum(each[t.next_state] for each in t.counts)
            ),
            "That takes every next state to be equally likely, and ignores the counts.": Fraction(
                1, len(row)
            ),
        },
    )


_BUSINESSES = (
    ("A gym", "members"),
    ("A streaming service", "subscribers"),
    ("A broadband provider", "customers"),
    ("A local newspaper", "subscribers"),
    ("A meal-kit company", "customers"),
    ("A car-sharing club", "members"),
)


@dataclass(frozen=True, slots=True)
class Customers:
    start: int
    end: int
    # One figure for the whole quarter, or one for each of its months.
    joined: tuple[int, ...]

    @property
    def given(self) -> Json:
        return {"start": self.start, "end": self.end, "new": sum(self.joined)}

    def present(self, rng: Random) -> str:
        business, people = rng.choice(_BUSINESSES)
        gained = (
            f"It gained {self.joined[0]:,} new {people} during the quarter"
            if len(self.joined) == 1
            else "It gained {:,} new {people} in April, {:,} in May and {:,} in June".format(
                *self.joined, people=people
            )
        )
        return (
            f"{business} began a quarter with {self.start:,} {people} and ended it with {self.end:,}. "
            f"{gained}, and none of them has left."
        )


def customers(rng: Random, level: Level) -> Customers:
    """Easy starts from a round number. Hard gives the new customers month by month."""
    start = rng.choice((200, 300, 400, 500, 1000)) if level == "easy" else rng.randrange(420, 9000, 10)
    months = 3 if level == "hard" else 1
    step = start // 100 if level == "easy" else 1
    lost = rng.randrange(start * 6 // 100, start * 30 // 100, step)
    joined = tuple(rng.randrange(start * 3 // 100, start * 30 // 100, step) // months for _ in range(months))
    return Customers(start, start - lost + sum(joined), joined)


@topic.calculation(
    "churn-rate",
    "Churn rate",
    draws=customers,
    answer=Proportion(decimals=2),
    hard_answer=Proportion(decimals=3),
    names=["churn rate", "customer churn", "customer attrition", "churn prediction"],
    ambiguous_names=["churn"],
)
def churn_rate(c: Customers) -> Solution:
    new = sum(c.joined)
    lost = c.start + new - c.end
    rate = Fraction(lost, c.start)
    return Solution(
        question="What is the quarter's **churn rate**, the share of those at the start who left?",
        value=rate,
        steps=[
            "Had nobody left, the quarter would have ended with "
            f"{equation(added(c.start, *c.joined), c.start + new)}.",
            equation(text("lost"), f"{tex(c.start + new)} - {tex(c.end)}", lost),
            equation(text("churn rate"), frac(lost, c.start), rate),
        ],
        mistakes={
            "That is the net change, in which newcomers hide those who left.": Fraction(
                abs(c.start - c.end), c.start
            ),
            "That is the retention rate: the share who stayed.": 1 - rate,
        },
        droppable_mistakes={
            "That divides by the number at the end. Divide by the number at the start.": Fraction(
                lost, c.end
            ),
            "That counts the newcomers among those at the start.": Fraction(lost, c.start + new),
        },
        # Beside the retention rate, the key would be the smaller of two options that add up to 1.
        ceiling=Fraction(1, 2),
    )
