"""Tables and claims, from arrays to data frames."""
