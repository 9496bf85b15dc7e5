"""A search for inputs that crash the project's own parsers, or make them slow."""
