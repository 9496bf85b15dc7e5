"""Small sets of cards on which questions are made."""

EARTH = [
    ("Glacier", "A slow river of ice fed by packed snow."),
    ("Delta", "A fan of silt dropped where a stream meets the sea."),
    ("Geyser", "A hot spring that throws up steam at intervals."),
    ("Dune", "A ridge of loose sand piled up by the wind."),
    ("Fjord", "A deep narrow inlet between steep coastal cliffs."),
    ("Atoll", "A ring of coral that encloses a shallow lagoon."),
    ("Mesa", "A flat-topped hill standing alone in dry country."),
]
PLANTS = [
    ("Wind turbine", "A tower whose blades are spun by moving air."),
    ("Solar panel", "A sheet of cells that turn daylight into current."),
    ("Diesel generator", "An engine that burns oil to drive a dynamo."),
    ("Nuclear reactor", "A vessel in which uranium atoms are split for heat."),
    ("Tidal barrage", "A dam across an estuary that traps the rising sea."),
    ("Geothermal well", "A deep bore that taps steam from hot rock."),
    ("Biogas digester", "A tank where farm slurry rots to give methane."),
    ("Water wheel", "A ring of paddles pushed round by a stream."),
]
LEARNING = [
    (
        "Overfitting",
        "A machine learning model learns noise in the training data and generalizes badly to new data.",
    ),
    (
        "Underfitting",
        "A machine learning model is too simple to capture the pattern, so its error stays high.",
    ),
    ("Epoch", "One full pass of a neural network over every training example."),
    ("Learning rate", "The size of each step that gradient descent takes downhill."),
    ("Dropout", "Switching off random units of a neural network at each update."),
    ("Confusion matrix", "A table of predicted against actual classes for a machine learning classifier."),
    ("Recall", "In machine learning, the share of actual positives that a classifier finds."),
    ("Sensitivity", "How many sick patients a machine learning screen catches, out of all who are ill."),
]
LANDFORMS = {
    "Glacier": "A slow river of ice fed by packed snow.",
    "Delta": "A fan of silt dropped where a stream meets the sea.",
    "Geyser": "A hot spring that throws up steam at intervals.",
    "Dune": "A ridge of loose sand piled up by the wind.",
    "Fjord": "A deep narrow inlet between steep coastal cliffs. Also spelled fiord.",
    "Atoll": "A ring of coral that encloses a shallow lagoon.",
    "Mesa": "A flat-topped hill standing alone in dry country.",
    "Moraine": "A bank of rubble left behind by melting ice.",
}
WORDS = {
    "perro": "dog",
    "can": "dog",
    "llave": "key, spanner",
    "lluvia": "rain",
    "mesa": "table",
    "sol": "sun",
}
