"""Puts the workflow, the studies, the manuscript and the baselines into a wheel, where `evosdt.home` finds them."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Ship(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # A plain force-include would leave a stale copy in an editable install, which reads the checkout.
        if version != "editable":
            build_data["force_include"] |= {path: f"evosdt/shipped/{path}" for path in self.config["ship"]}
