"""The nouns that every other folder shares: mazes, readings, the user's edits, errors, limits and progress."""
