"""Users' own data: `read_files` gives counts or refuses, and `build_report` analyses them."""

from evosdt.psychophysics.userdata.plotted import plotted_values
from evosdt.psychophysics.userdata.reading import UserData, read_files
from evosdt.psychophysics.userdata.report import Report, build_report

__all__ = ["Report", "UserData", "build_report", "plotted_values", "read_files"]
