"""The topic that this package's calculations join."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Logistic regression and naive Bayes",
    cues=[
        *("logistic regression", "logistic model", "logit", "p/(1-p)"),
        *("naive Bayes", "naïve Bayes", "class prior", "predicted probability"),
    ],
)
