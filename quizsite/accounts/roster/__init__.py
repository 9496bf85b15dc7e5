"""A class list, from its file to the changes that it would make. Nothing here writes."""
