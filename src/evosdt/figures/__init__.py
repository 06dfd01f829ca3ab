"""From a table to a picture. Each module has `draw(values) -> Figure` and estimates nothing."""
