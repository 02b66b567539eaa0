"""Lint, price and index an agent's tools, and load them lazily with every call checked.

All the work is done by one child process, the toolcrib binary that this package carries.
"""

from ._call import Approve, Run
from ._catalog import Built, Edit, Finding, Fix, LintReport, TokenReport, ToolCost, build, lint, tokens
from ._child import ToolcribError
from ._crib import Crib, aopen, open
from ._result import Image, Reply, Result, ToolError
from ._session import Session, State, Status
from ._toolbox import Toolbox
from ._values import Found, Match, Tool
from ._verdict import Verdict

__all__ = [
    "Approve",
    "Built",
    "Crib",
    "Edit",
    "Finding",
    "Fix",
    "Found",
    "Image",
    "LintReport",
    "Match",
    "Reply",
    "Result",
    "Run",
    "Session",
    "State",
    "Status",
    "TokenReport",
    "Tool",
    "ToolCost",
    "ToolError",
    "Toolbox",
    "ToolcribError",
    "Verdict",
    "aopen",
    "build",
    "lint",
    "open",
    "tokens",
]
