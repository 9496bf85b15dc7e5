"""A quiz's report. `shapes`, `attempts`, `plots` and `wording` load no NumPy; views import the rest on demand."""
