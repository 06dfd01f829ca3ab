"""Keys, records, views, verification and audit. Knows no science."""
