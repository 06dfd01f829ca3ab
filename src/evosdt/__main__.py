"""`python -m evosdt` is the `evosdt` command."""

from evosdt.cli import main

main()
