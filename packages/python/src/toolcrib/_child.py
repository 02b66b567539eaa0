"""The child process, which every part of a program shares."""

from __future__ import annotations

import contextlib
import io
import itertools
import json
import os
import subprocess
import threading
import weakref
from collections import deque
from collections.abc import Callable, Generator, Mapping
from typing import IO, Any, Generic, TypeVar

from ._binary import find_binary

PROTOCOL = 2

T = TypeVar("T")

# NaN and Infinity are not JSON, and a line that the child cannot read would end every session.
_encode = json.JSONEncoder(allow_nan=False, separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


class ToolcribError(Exception):
    """Something could not be done. A call that is refused is no error, but a verdict of deny."""

    def __init__(self, message: str, code: str = "failed") -> None:
        super().__init__(message)
        #: The kind of failure, such as "child_died", "closed", "corrupt", "digest_mismatch" or "bad_caller".
        self.code = code


class Pending(Generic[T]):
    """A request that has been sent. Wait for it, or await it. If either is interrupted, the request is cancelled."""

    __slots__ = ("_child", "_error", "_owner", "_read", "_value", "is_done", "number", "wake")
    _value: T

    def __init__(self, process: Child, number: int, read: Callable[[Any], T], owner: object) -> None:
        self._child = process
        self._read = read
        # This keeps the object that the request is about, and so its handle, until the answer has come.
        self._owner = owner
        self._error: Exception | None = None
        self.number = number
        self.is_done = False
        #: Tells a waiter in another thread that the answer has come.
        self.wake: Callable[[], object] | None = None

    def take(self, response: Mapping[str, Any]) -> None:
        try:
            if "error" in response:
                raise ToolcribError(response["error"]["message"], response["error"]["code"])
            self._value = self._read(response.get("result"))
        except Exception as error:  # noqa: BLE001 - it is raised where the request is awaited
            self._error = error

    def _result(self) -> T:
        if self._error:
            raise self._error
        return self._value

    def wait(self) -> T:
        try:
            self._child.wait_for(self)
        except BaseException:
            self._child.cancel(self)
            raise
        return self._result()

    def __await__(self) -> Generator[Any, None, T]:
        import asyncio  # It takes longer to import than a bundle does to open.

        loop, answered = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with contextlib.suppress(RuntimeError):  # The loop may have been closed meanwhile.
                loop.call_soon_threadsafe(answered.set)

        self._child.watch(self, wake)
        try:
            yield from answered.wait().__await__()
        except asyncio.CancelledError:
            self._child.cancel(self)
            raise
        return self._result()


def _start() -> subprocess.Popen[bytes]:
    command, inherited = [find_binary(), "package-service"], []
    if os.name == "posix":
        # The child takes this for its standard output, so that a path such as /dev/stdout means the program's.
        import fcntl

        with contextlib.suppress(OSError):
            inherited.append(fcntl.fcntl(1, fcntl.F_DUPFD_CLOEXEC, 3))
    try:
        command += map(str, inherited)
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, pass_fds=inherited)
    finally:
        for descriptor in inherited:
            os.close(descriptor)


class Child:
    """A thread that waits reads its own answer, which is far quicker than being woken by another.

    A thread of this class's own reads for those that cannot: tasks, and threads that find another reading already.
    """

    def __init__(self) -> None:
        try:
            self._process = _start()
        except OSError as error:
            raise ToolcribError(f"cannot start toolcrib: {error}", "child_died") from error
        assert self._process.stdin
        assert self._process.stdout
        self._input: IO[bytes] = self._process.stdin
        self._output: IO[bytes] = io.BufferedReader(self._process.stdout, 1 << 16)  # type: ignore[type-var]
        self._numbers = itertools.count(1)
        self._waiting: dict[int, Pending[Any]] = {}
        self._writing = threading.Lock()
        self._reading = threading.Lock()
        #: The thread that is running one of the program's callbacks, in the middle of reading.
        self._calling_back: int | None = None
        # This guards the two below, and each request's is_done and wake.
        self._watching = threading.Condition(threading.Lock())
        self._watched = 0
        self._reader: threading.Thread | None = None
        # The collector adds to this, and may run while any lock is held.
        self._dropped: deque[int] = deque()
        #: Takes the audit records of each bundle that has a callback, by its number.
        self.listeners: dict[int, Callable[[Any], object]] = {}
        self.death = ""

    def is_alive(self) -> bool:
        return not self.death and self._process.poll() is None

    def next_number(self) -> int:
        return next(self._numbers)

    def ask(
        self, method: str, params: Mapping[str, object], read: Callable[[Any], T], owner: object = None
    ) -> Pending[T]:
        if self._calling_back == threading.get_ident():
            raise ToolcribError("on_record cannot use toolcrib, which is waiting for it to return")
        pending = Pending(self, next(self._numbers), read, owner)
        try:
            request = _encode({"id": pending.number, "method": method, "params": params})
        except (TypeError, ValueError, RecursionError) as error:
            raise ToolcribError(f"{method} was given a value that JSON cannot hold: {error}") from error
        self._waiting[pending.number] = pending
        self._write(request)
        if self.death:
            self._fail_all()
        return pending

    def cancel(self, pending: Pending[Any]) -> None:
        if not pending.is_done:
            self._write(_encode({"cancel": [pending.number]}))
            # The answer must still be read, or it could fill the pipe.
            self.watch(pending, lambda: None)

    def _write(self, request: str) -> None:
        with self._writing:
            if self._dropped:
                release = [self._dropped.popleft() for _ in range(len(self._dropped))]
                request = f'{request[:-1]},"release":{release}}}'
            line = memoryview(f"{request}\n".encode())
            try:
                while line and not self.death:
                    line = line[self._input.write(line) :]
            except OSError:
                pass  # Reading finds out how the child died.
            except BaseException:
                # An interrupt has left half a request in the pipe.
                self._process.terminate()
                raise

    def release_with(self, owner: object, handle: int) -> None:
        """Lets the child forget a handle once its owner has been collected."""
        weakref.finalize(owner, self._dropped.append, handle)

    def wait_for(self, pending: Pending[Any]) -> None:
        if self._reading.acquire(blocking=False):
            try:
                while not pending.is_done:
                    self._read_message()
            finally:
                self._reading.release()
        else:
            answered = threading.Event()
            self.watch(pending, answered.set)
            answered.wait()

    def watch(self, pending: Pending[Any], wake: Callable[[], object]) -> None:
        """Has the reading thread call wake once the answer has come."""
        with self._watching:
            if pending.is_done:
                wake()
                return
            if pending.wake is None:
                self._watched += 1
            pending.wake = wake
            if self._reader is None:
                self._reader = threading.Thread(target=self._read_for_others, name="toolcrib", daemon=True)
                self._reader.start()
            self._watching.notify()

    def _read_for_others(self) -> None:
        try:
            while not self.death:
                with self._watching:
                    self._watching.wait_for(lambda: self._watched or self.death)
                with self._reading:
                    while self._watched:
                        self._read_message()
        except BaseException as error:  # noqa: BLE001 - nobody must be left waiting
            self._die(f"reading from toolcrib failed: {error!r}")

    def _read_message(self) -> None:
        try:
            line = b"" if self.death else self._output.readline()
        except OSError as error:
            self._die(f"reading from toolcrib failed: {error!r}")
            return
        if not line:
            self._die("")
            return
        try:
            self._take(_decode(line.decode())[0])
        except Exception as error:  # noqa: BLE001 - whatever the line was, an answer may have been lost with it
            self._die(
                str(error) if isinstance(error, ToolcribError) else f"toolcrib sent {line[:200]!r}, which is no answer"
            )

    def _take(self, message: Mapping[str, Any]) -> None:
        if "id" in message:
            self._settle(message["id"], message)
        elif "warning" in message:
            self._call_back(warn, message["warning"])
        elif "record" in message:
            self._call_back(self.listeners.get(message["listener"], nothing), message["record"])
        elif "listener" not in message and message["protocol"] != PROTOCOL:
            raise ToolcribError(f"the binary of toolcrib {message['version']} does not belong to this package")

    def _call_back(self, callback: Callable[[Any], object], argument: object) -> None:
        self._calling_back = threading.get_ident()
        try:
            callback(argument)
        except Exception as error:  # noqa: BLE001 - the program's callback must not cost other threads their answers
            warn(f"on_record failed: {error!r}")
        finally:
            self._calling_back = None

    def _settle(self, number: int, response: Mapping[str, Any]) -> None:
        pending = self._waiting.pop(number, None)
        if pending is None:
            return
        pending.take(response)
        with self._watching:
            pending.is_done = True
            if pending.wake:
                self._watched -= 1
                pending.wake()

    def _die(self, cause: str) -> None:
        if not self.death:
            # Unlike killing it, this lets the child stop its servers.
            self._process.terminate()
            self._output.close()
            status = self._process.wait()
            self.death = cause or f"the toolcrib process has died (exit status {status}); open the bundle again"
            with self._writing:
                self._input.close()
        self._fail_all()
        with self._watching:
            self._watching.notify()

    def _fail_all(self) -> None:
        for number in list(self._waiting):
            self._settle(number, {"error": {"message": self.death, "code": "child_died"}})

    def disown(self) -> None:
        """Leaves the child to the parent of a fork, which shares its pipes and may have held its locks."""
        self.death = "this bundle was opened before a fork; open it again in this process"
        self._writing, self._reading = threading.Lock(), threading.Lock()
        self._watching = threading.Condition(threading.Lock())
        self._waiting = {}
        self._input.close()


def warn(text: str) -> None:
    import logging

    logging.getLogger("toolcrib").warning("%s", text)


_starting = threading.Lock()
_child: Child | None = None


def child() -> Child:
    """Returns the running child, and starts one if there is none."""
    global _child
    with _starting:
        if _child is None or not _child.is_alive():
            _child = Child()
        return _child


def _after_fork() -> None:
    global _starting
    _starting = threading.Lock()
    if _child:
        _child.disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


class Remote:
    """Something that lives in the child. It keeps the one that it belongs to, if any, from being collected."""

    def __init__(self, process: Child, handle: int, parent: Remote | None = None) -> None:
        self._child = process
        self._handle = handle
        self._parent = parent
        if handle:
            process.release_with(self, handle)

    def _ask(self, method: str, read: Callable[[Any], T], **params: object) -> Pending[T]:
        params["handle"] = self._handle
        return self._child.ask(method, params, read, self)

    def _close(self) -> Pending[None] | None:
        return self._ask("close", nothing) if self._child.is_alive() else None


def nothing(_: object) -> None:
    return None
