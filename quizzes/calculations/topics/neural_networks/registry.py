"""The topic, and the names that several of its calculations share."""

from quizzes.calculations.topic import Topic

# "Neural network" is no cue, since notes on the brain say it too.
topic = Topic(
    "Neural networks",
    cues=[
        *("artificial neural", "artificial neuron", "deep learning", "deep neural", "perceptron"),
        *("hidden layer", "activation function", "weighted sum", "loss function", "gradient descent"),
        *("convolutional", "recurrent neural", "an ANN", "a CNN", "overfitting"),
        *("mini-batch", "language model"),
    ],
)

ANN = ("artificial neural network",)
AMBIGUOUS_ANN = ("neural network", "neural net", "ANN")
MLP = ("multilayer perceptron", "feed-forward neural network", "fully connected network", "hidden layer")
AMBIGUOUS_MLP = ("MLP", "feed-forward network")
