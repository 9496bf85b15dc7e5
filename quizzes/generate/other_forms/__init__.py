"""Questions of every kind but multiple choice, a module for each."""
