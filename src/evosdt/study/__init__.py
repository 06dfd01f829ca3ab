"""Study files: their keys, their limits, and the arms that they resolve to."""
