"""Declares each step of a study once: what it reads, needs and writes. Keys, rules and audit follow from it."""
