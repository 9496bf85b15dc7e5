"""Learning the value of a state or an action from experience."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real
from quizzes.calculations.data.spans import from_span
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.reinforcement.registry import AGENTS, GAMMA, Agent, topic
from quizzes.calculations.writing import added, equation, frac, plain, table, tex, text, times
from quizzes.kinds.values import Json

ALPHA = r"\alpha"


@dataclass(frozen=True, slots=True)
class Move:
    # A row for each state, and a column for each action.
    q: tuple[tuple[Fraction, ...], ...]
    state: int
    action: int
    next_state: int
    reward: int
    alpha: Fraction
    gamma: Fraction
    agent: Agent
    shows_table: bool

    @property
    def old(self) -> Fraction:
        return self.q[self.state][self.action]

    @property
    def ahead(self) -> tuple[Fraction, ...]:
        return self.q[self.next_state]

    @property
    def given(self) -> Json:
        return {
            "q": float(self.old),
            "reward": self.reward,
            "next_values": list(map(float, self.ahead)),
            "alpha": float(self.alpha),
            "gamma": float(self.gamma),
        }

    def present(self, rng: Random) -> str:
        agent = self.agent
        move = (
            f"In the state *{agent.states[self.state]}* it takes the action *{agent.actions[self.action]}*, "
            f"{rng.choice(('earns', 'receives'))} a reward of {plain(self.reward)} and reaches the state "
            f"*{agent.states[self.next_state]}*."
        )
        rates = (
            f"The learning rate is {equation(ALPHA, self.alpha)}, and the discount factor is "
            f"{equation(GAMMA, self.gamma)}."
        )
        if self.shows_table:
            rows = ([state, *map(plain, row)] for state, row in zip(agent.states, self.q, strict=True))
            values = table(["State", *agent.actions], rows)
            return f"{agent.name} has these Q-values.\n\n{values}\n\n{move} {rates}"
        ahead = f"{', '.join(map(plain, self.ahead[:-1]))} and {plain(self.ahead[-1])}"
        return (
            f"{agent.name} learns by Q-learning. {move} The Q-value of that action was {plain(self.old)}, "
            f"and the actions in the new state have the Q-values {ahead}. {rates}"
        )


def move(rng: Random, level: Level) -> Move:
    """Easy has whole values, medium decimals and penalties, and hard a table to look them up in."""
    scale = 1 if level == "easy" else 10
    values = [Fraction(each, scale) for each in rng.sample(range(scale, 12 * scale), 9)]
    state, next_state = rng.sample(range(3), 2)
    return Move(
        q=tuple(tuple(values[row : row + 3]) for row in (0, 3, 6)),
        state=state,
        action=rng.randrange(3),
        next_state=next_state,
        reward=rng.randint(1, 8) * (1 if level == "easy" else rng.choice((1, -1))),
        alpha=from_span(rng, (0.1, 0.5, 0.1)),
        gamma=from_span(rng, (0.5, 0.9, 0.1)),
        agent=rng.choice(AGENTS),
        shows_table=level == "hard",
    )


@topic.calculation(
    "q-learning-update",
    "Q-learning update",
    draws=move,
    answer=Real(decimals=2),
    names=["Q-learning"],
    ambiguous_names=["Q-value", "Q-table", "Q-function", "action-value function"],
)
def q_learning_update(m: Move) -> Solution:
    q, reward, alpha, gamma, best = m.old, m.reward, m.alpha, m.gamma, max(m.ahead)
    target = reward + gamma * best

    def towards(aim: Fraction) -> Fraction:
        return q + alpha * (aim - q)

    return Solution(
        question=f"Q-learning moves the value of the action taken a share ${ALPHA}$ of the way to a target: "
        f"the reward plus ${GAMMA}$ times the new state's best Q-value. What is the **updated Q-value**?",
        value=towards(target),
        steps=[
            f"The old value is {plain(q)}, and the best value in the state *{m.agent.states[m.next_state]}* "
            f"is {plain(best)}.",
            equation(text("target"), added(reward, times(gamma, best)), target),
            equation("Q", added(q, times(alpha, f"({tex(target)} - {tex(q)})")), towards(target)),
        ],
        mistakes={
            "That adds a share of the target. Add a share of the gap: the target minus the old value.": q
            + alpha * target,
            "That does not discount the value of the new state.": towards(reward + best),
            "That uses the mean Q-value of the new state. Use the best.": towards(
                reward + gamma * sum(m.ahead) / len(m.ahead)
            ),
            "That is the target. The value moves only part of the way to it.": target,
        },
        droppable_mistakes={"That is the change. Add it to the old value.": towards(target) - q},
    )


@dataclass(frozen=True, slots=True)
class Episodes:
    # None for an episode that never reached the state.
    returns: tuple[int | None, ...]

    @property
    def given(self) -> Json:
        return {"returns": list(self.returns)}

    def present(self, rng: Random) -> str:
        agent = rng.choice(AGENTS)
        opening, state = f"{agent.name} runs {len(self.returns)} episodes.", rng.choice(agent.states)
        meaning = "A return is the total reward from the visit to the end."
        if None not in self.returns:
            listed = ", ".join(plain(each) for each in self.returns if each is not None)
            return f"{opening} Each visits the state *{state}* once. {meaning} The returns are {listed}."
        rows = ((number, "no visit" if each is None else each) for number, each in enumerate(self.returns, 1))
        return (
            f"{opening} Some visit the state *{state}* once, and the others never. "
            f"{meaning}\n\n{table(['Episode', 'Return'], rows)}"
        )


def episodes(rng: Random, level: Level) -> Episodes:
    """Medium has more episodes and negative returns. In hard, some never reach the state."""
    if level == "easy":
        return Episodes(tuple(rng.sample(range(1, 21), rng.randint(4, 5))))
    returns: list[int | None] = [-rng.randint(1, 12), *rng.sample(range(-8, 31), rng.randint(5, 6))]
    if 10 * sum(filter(None, returns)) % len(returns):
        raise Degenerate("Ending in sixths or sevenths, the key would stand out among the options.")
    returns += [None] * (rng.randint(2, 3) if level == "hard" else 0)
    rng.shuffle(returns)
    return Episodes(tuple(returns))


@topic.calculation(
    "monte-carlo-value",
    "Monte Carlo value of a state",
    draws=episodes,
    answer=Real(decimals=2),
    names=["Monte Carlo policy evaluation", "first-visit Monte Carlo"],
    ambiguous_names=["Monte Carlo", "state value", "value function"],
)
def monte_carlo_value(e: Episodes) -> Solution:
    seen = [each for each in e.returns if each is not None]
    total = sum(seen)
    return Solution(
        question="What is the **Monte Carlo estimate** of the state's value, the return to expect after a "
        "visit? Every visit has the same weight.",
        value=Fraction(total, len(seen)),
        steps=[
            f"The estimate is the mean of the returns that followed the {len(seen)} visits.",
            f"They add up to {plain(total)}.",
            equation("V", frac(total, len(seen)), Fraction(total, len(seen))),
        ],
        mistakes={
            "That is the sum of the returns. Divide it by the number of visits.": total,
            "That is the best return. The estimate is the mean of them all.": max(seen),
        },
        droppable_mistakes={
            "That divides by all episodes, even those without a visit.": Fraction(total, len(e.returns)),
            "That is only the latest return. The estimate is the mean of them all.": seen[-1],
            "That drops the minus signs.": Fraction(sum(map(abs, seen)), len(seen)),
        },
    )
