"""The topic, and the names that several of its calculations share."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Nearest neighbours and support vector machines",
    cues=["support vector", "optimal hyperplane", "decision boundary", "kNN", "k-NN", "k-nearest", "k-means"],
)

KNN = ("k-nearest neighbours", "k-nearest neighbors", "kNN")
SVM = ("support vector machine", "support vector classifier", "linear SVM")
SOFT_MARGIN = ("soft margin SVM", "soft margin classification", "soft margin classifier")
