"""A quiz's report. `shapes`, `attempts` and `plots` load no NumPy; views import the rest on demand."""
