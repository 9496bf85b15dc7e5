"""Small notes for tests of the whole path."""

BIOLOGY = {
    "Mitochondrion": "The organelle that releases energy from food by aerobic respiration.",
    "Ribosome": "The organelle that joins amino acids together into proteins.",
    "Chloroplast": "The organelle that captures sunlight to make sugar in plants.",
    "Lysosome": "The organelle that digests worn-out parts with its enzymes.",
    "Nucleus": "The organelle that holds the chromosomes and directs the cell.",
    "Vacuole": "The organelle that stores sap and keeps a plant cell firm.",
}
METRICS = {
    "Confusion matrix": "A table of a classifier's predictions against the actual classes.",
    "Decision tree": "A model that classifies an example through a branching series of tests.",
}


def as_file(title, cards):
    return "\n\n".join([title, *(f"{front}\n\n{back}" for front, back in cards.items())]).encode()


CELLS_FILE = as_file("Cell biology", BIOLOGY)
METRICS_FILE = as_file("Classifiers", METRICS)
