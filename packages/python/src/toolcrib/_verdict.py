"""The answer to a check."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, Literal

from ._child import Pending, Remote, ToolcribError, nothing

#: How an allowed call ended. After the last three, nobody knows whether it took effect.
Outcome = Literal["ok", "tool_error", "upstream_refused", "upstream_error", "timed_out", "cancelled"]


class Verdict(Remote):
    """What to do about a call. It is true only if the call is allowed."""

    def __init__(self, session: Remote, verdict: Mapping[str, Any]) -> None:
        super().__init__(session._child, verdict["handle"], session)
        self._session = session
        self.decision: Literal["allow", "ask", "deny"] = verdict["decision"]
        #: The question for a person, or why the call was denied, for the model.
        self.reason: str = verdict["reason"]
        #: The kind of a denial, such as "invalid_arguments".
        self.outcome: str = verdict["outcome"]
        #: The tool's ID, or "" if the caller has no such tool.
        self.id: str = verdict["id"]
        #: What to send, in place of the model's own arguments. It is empty unless the call is allowed.
        self.arguments: dict[str, Any] = json.loads(verdict["arguments"] or "{}")

    def __bool__(self) -> bool:
        return self.decision == "allow"

    def __repr__(self) -> str:
        return f"Verdict({self.decision!r}, id={self.id!r}, reason={self.reason!r})"

    def answer(self, approved: bool) -> Verdict:
        """Checks the call again with a person's answer. A question can be answered once, within 15 minutes."""
        return self._answer(approved).wait()

    async def aanswer(self, approved: bool) -> Verdict:
        return await self._answer(approved)

    def _answer(self, approved: bool) -> Pending[Verdict]:
        return self._ask("answer", lambda verdict: Verdict(self._session, verdict), approved=checked_answer(approved))

    def finish(self, outcome: Outcome = "ok") -> None:
        """Logs how an allowed call ended."""
        self._finish(outcome).wait()

    async def afinish(self, outcome: Outcome = "ok") -> None:
        await self._finish(outcome)

    def _finish(self, outcome: Outcome) -> Pending[None]:
        return self._ask("finish", nothing, outcome=outcome)


def checked_answer(approved: object) -> bool:
    if not isinstance(approved, bool):
        # The text "no" is true, and so is a coroutine that nobody awaited.
        raise ToolcribError(f"an answer must be True or False, not {approved!r}")
    return approved
