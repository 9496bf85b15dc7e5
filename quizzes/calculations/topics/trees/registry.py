"""The topic that this package's calculations join."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Decision trees and ensembles",
    cues=[
        *("decision tree", "random forest", "Gini impurity", "node impurity", "impurity of a node"),
        *("information gain", "weak learner", "base learner", "ensemble learning", "ensemble method"),
        *("AdaBoost", "gradient boosting", "group of predictors", "multiple models", "several models"),
    ],
)

DECISION_TREE = ("decision tree", "DecisionTreeClassifier")
PARALLEL_ENSEMBLE = ("parallel ensemble", "diverse ensemble", "ensemble learning")
