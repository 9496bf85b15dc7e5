"""Words of general English on which a statement turns, each with its opposite."""

from itertools import permutations

_PAIRS = (
    "decrease/increase decreases/increases decreased/increased decreasing/increasing falls/rises "
    "increase/reduce increases/reduces maximum/minimum maximize/minimize maximizes/minimizes "
    "maximizing/minimizing maximise/minimise maximises/minimises maximising/minimising high/low "
    "higher/lower highest/lowest large/small larger/smaller largest/smallest less/more faster/slower "
    "stronger/weaker negative/positive negatives/positives dependent/independent continuous/discrete "
    "external/internal"
)
# A word in two pairs takes its opposite from the first.
OPPOSITES = {
    word: other for pair in reversed(_PAIRS.split()) for word, other in permutations(pair.split("/"))
}
