"""The animals and their genetic algorithm. Takes values and returns values."""
