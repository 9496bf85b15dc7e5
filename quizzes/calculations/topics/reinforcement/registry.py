"""The topic, and the agents that its calculations share."""

from dataclasses import dataclass

from quizzes.calculations.topic import Topic

topic = Topic(
    "Reinforcement learning and decisions",
    cues=[
        *("reinforcement learning", "Q-learning", "Markov decision", "RL agent", "cumulative reward"),
        *("lost customers", "losing customers", "customer retention", "customers who leave", "subscribers"),
    ],
)

GAMMA = r"\gamma"


@dataclass(frozen=True, slots=True)
class Agent:
    # The subject of a sentence.
    name: str
    states: tuple[str, str, str]
    # Each tends to lead to the state in the same place.
    actions: tuple[str, str, str]


AGENTS = (
    Agent("A warehouse robot", ("Dock", "Aisle", "Shelf"), ("Ahead", "Left", "Right")),
    Agent("A heating controller", ("Cold", "Mild", "Warm"), ("Off", "Low", "High")),
    Agent("An agent in a video game", ("Cave", "Field", "Tower"), ("Run", "Jump", "Hide")),
    Agent("A delivery drone", ("Low", "Mid", "High"), ("Dive", "Hover", "Climb")),
    Agent("A traffic-light controller", ("Clear", "Busy", "Jam"), ("Hold", "Switch", "Extend")),
    Agent("An irrigation controller", ("Dry", "Moist", "Wet"), ("Wait", "Drip", "Spray")),
)
