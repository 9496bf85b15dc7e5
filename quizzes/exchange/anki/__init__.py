"""An Anki deck, to study from."""
