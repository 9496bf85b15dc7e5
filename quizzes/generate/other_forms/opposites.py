"""Words of general English on which a statement turns, each with its opposite."""

_PAIRS = [
    pair.split("/")
    for pair in (
        "decrease/increase decreases/increases decreased/increased decreasing/increasing falls/rises "
        "maximize/minimize maximizes/minimizes maximizing/minimizing maximise/minimise maximises/minimises "
        "maximising/minimising maximum/minimum high/low higher/lower highest/lowest larger/smaller "
        "largest/smallest less/more faster/slower stronger/weaker negative/positive negatives/positives "
        "dependent/independent continuous/discrete directly/inversely external/internal "
        "large/small increase/reduce increases/reduces"
    ).split()
]
OPPOSITES = {word: other for pair in reversed(_PAIRS) for word, other in (pair, pair[::-1])}
