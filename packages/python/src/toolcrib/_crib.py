"""An open bundle."""

from __future__ import annotations

import contextlib
import os
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from ._child import Child, Pending, Remote, ToolcribError, child
from ._session import Session, State

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._functions import Function

Path = str | os.PathLike[str]


class OpenOptions(TypedDict, total=False):
    #: Refuses any other bundle. An empty digest matches none.
    digest: str | None
    #: A toolcrib.yaml, which says how to reach the servers. None is looked for.
    config: Path | None
    #: The program's own tools by server, as `build` took them.
    functions: Mapping[str, object] | None
    #: The seconds for reaching a server, and again for a call. By default 60.
    timeout: float | None
    #: Gets each audit record as a dict. It must return quickly, and must not use toolcrib.
    on_record: Callable[[dict[str, Any]], object] | None
    #: The audit log to append to.
    audit: Path | None
    #: Puts the arguments of calls in the log too.
    audit_arguments: bool
    #: A file of calls and failures for ranking, which `toolcrib stats --write-history` writes.
    history: Path | None


class SessionOptions(TypedDict, total=False):
    route: str | None
    roles: Iterable[str]
    scopes: Iterable[str]
    tenant: str | None
    user: str | None
    #: The program's own ID for the conversation, which ties its sessions together in the audit log.
    conversation: str | None
    #: The user's first message. The session starts with the best tools for it that need no approval.
    request: str | None
    #: The most tokens of definitions to load. By default it is the route's, or else 25,000.
    active_tokens: int | None
    #: What an earlier session's save() returned.
    state: State | None


class Crib(Remote):
    """An open bundle. Keep one for the process, and make a session for each conversation."""

    def __init__(self, process: Child, opened: Mapping[str, Any], functions: dict[str, dict[str, Function]]) -> None:
        super().__init__(process, opened["handle"])
        self._digest: str = opened["digest"]
        self._functions = functions

    @property
    def digest(self) -> str:
        """That of the bundle in force, or of the last one once this has been closed."""
        with contextlib.suppress(ToolcribError):
            self._digest = self._ask("digest", lambda opened: str(opened["digest"])).wait()
        return self._digest

    def session(self, **options: Unpack[SessionOptions]) -> Session:
        """Starts a conversation. Take the caller from your own authentication, never from the model."""
        return self._session(**options).wait()

    async def asession(self, **options: Unpack[SessionOptions]) -> Session:
        return await self._session(**options)

    def _session(
        self,
        route: str | None = None,
        roles: Iterable[str] = (),
        scopes: Iterable[str] = (),
        tenant: str | None = None,
        user: str | None = None,
        conversation: str | None = None,
        request: str | None = None,
        active_tokens: int | None = None,
        state: State | None = None,
    ) -> Pending[Session]:
        caller = {"route": route, "roles": names(roles), "scopes": names(scopes), "tenant": tenant, "user": user}
        return self._ask(
            "session",
            lambda made: Session(self, made["handle"], self._functions),
            caller=caller,
            conversation=conversation,
            request=request,
            budget=active_tokens,
            state=state,
        )

    def close(self) -> None:
        """Ends all of the bundle's sessions, and stops its servers."""
        if closing := self._close():
            closing.wait()

    async def aclose(self) -> None:
        if closing := self._close():
            await closing

    def __enter__(self) -> Crib:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def __aenter__(self) -> Crib:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()


def names(given: Iterable[str]) -> list[str]:
    """Takes one string for one name, not for its letters."""
    return [given] if isinstance(given, str) else list(given or ())


def absolute(path: Path | None) -> str | None:
    """The child has its own working directory."""
    return None if path is None else os.path.abspath(path)


def _open(
    path: Path,
    digest: str | None = None,
    config: Path | None = None,
    audit: Path | None = None,
    audit_arguments: bool = False,
    history: Path | None = None,
    functions: Mapping[str, object] | None = None,
    timeout: float | None = None,
    on_record: Callable[[dict[str, Any]], object] | None = None,
) -> Pending[Crib]:
    manifests, runnable = {}, {}
    if functions:
        from ._sources import functions_of  # Most programs need none of what it imports.

        for server, tools in functions.items():
            manifests[server], runnable[server] = functions_of(tools)
    process = child()
    listener = process.next_number()

    def read(opened: Mapping[str, Any]) -> Crib:
        crib = Crib(process, opened, runnable)
        if on_record:
            process.listeners[listener] = on_record
            weakref.finalize(crib, process.listeners.pop, listener)
        return crib

    params = {
        "path": absolute(path),
        "digest": digest,
        "config": absolute(config),
        "env": dict(os.environ) if config else None,
        "functions": manifests,
        "timeout": timeout,
        "audit": absolute(audit),
        "auditArguments": audit_arguments,
        "history": absolute(history),
        "listener": listener,
        "wantsRecords": on_record is not None,
    }
    return process.ask("open", params, read)


def open(path: Path, **options: Unpack[OpenOptions]) -> Crib:
    """Opens and verifies a bundle. If the file is replaced later, its sessions use the new one."""
    return _open(path, **options).wait()


async def aopen(path: Path, **options: Unpack[OpenOptions]) -> Crib:
    return await _open(path, **options)
