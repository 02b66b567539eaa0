"""The tools that a program runs itself: plain functions, and those of frameworks. It goes by their shape."""

from __future__ import annotations

import functools
import inspect
import json
import typing
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from ._call import without_blocking
from ._child import ToolcribError
from ._result import ToolError


class Function(NamedTuple):
    #: Takes the arguments as a dict. It may be async.
    run: Callable[[dict[str, Any]], Any]
    #: The same for an event loop, if the tool has a way of its own.
    arun: Callable[[dict[str, Any]], Awaitable[Any]] | None = None

    def call(self, arguments: dict[str, Any]) -> object:
        value = self.run(arguments)
        return in_own_loop(lambda: value) if isinstance(value, Awaitable) else value

    async def acall(self, arguments: dict[str, Any]) -> object:
        return await self.arun(arguments) if self.arun else await without_blocking(self.run, arguments)


def in_own_loop(start: Callable[[], Awaitable[Any]]) -> Any:
    """Works whether or not this thread already runs a loop."""
    import asyncio
    import contextvars
    from concurrent.futures import ThreadPoolExecutor

    async def main() -> object:
        return await start()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(contextvars.copy_context().run, asyncio.run, main()).result()


def is_plain_function(tool: object) -> bool:
    # A framework's decorator may leave a function, with the tool's attributes on it.
    is_wrapped = hasattr(tool, "params_json_schema") or hasattr(tool, "to_dict")
    return (inspect.isroutine(tool) or isinstance(tool, functools.partial)) and not is_wrapped


class PlainFunction:
    """A function whose annotations pydantic turns into a schema, and a call's arguments into values."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        described = function.func if isinstance(function, functools.partial) else function
        self._name = described.__name__
        self._description = inspect.getdoc(described) or ""
        try:
            import pydantic
        except ImportError as error:
            raise ToolcribError(f"the function {self._name} needs pydantic; install toolcrib[functions]") from error
        try:
            self._model = self._model_of(described)
            self._schema = _schema_of(self._model)
        except (pydantic.PydanticUserError, NameError) as error:
            raise ToolcribError(f"the parameters of {self._name} have no JSON Schema: {error}") from error

    def _model_of(self, described: Callable[..., Any]) -> Any:
        import pydantic

        hints = typing.get_type_hints(described, include_extras=True)
        # What a partial has fixed, such as a connection, is not the model's to give.
        fixed = getattr(self._function, "keywords", {})
        fields: dict[str, Any] = {}
        takes_others = False
        for number, parameter in enumerate(inspect.signature(self._function).parameters.values()):
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.POSITIONAL_ONLY):
                raise ToolcribError(f"the parameter {parameter.name} of {self._name} cannot be given by name")
            if parameter.kind is parameter.VAR_KEYWORD:
                takes_others = True
            elif parameter.name not in fixed:
                # The alias lets a parameter have a name that a model's field cannot, such as "schema" or "_id".
                named = typing.Annotated[hints.get(parameter.name, Any), pydantic.Field(alias=parameter.name)]  # type: ignore[valid-type]
                fields[f"field_{number}"] = (named, ... if parameter.default is parameter.empty else parameter.default)
        config = pydantic.ConfigDict(extra="allow" if takes_others and not fixed else "forbid")
        return pydantic.create_model(self._name, __config__=config, **fields)

    def definition(self) -> dict[str, object]:
        return {"name": self._name, "description": self._description, "input_schema": self._schema}

    def _values(self, arguments: dict[str, Any]) -> dict[str, Any]:
        import pydantic

        try:
            parsed = self._model.model_validate_json(json.dumps(arguments))
        except pydantic.ValidationError as error:
            problems = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()]
            raise ToolError("The function was not run, because of its arguments: " + "; ".join(problems)) from error
        values = {field.alias or name: getattr(parsed, name) for name, field in self._model.model_fields.items()}
        return {**(parsed.model_extra or {}), **values}

    def runnable(self) -> Function:
        def run(arguments: dict[str, Any]) -> Any:
            return self._function(**self._values(arguments))

        return Function(run, run if inspect.iscoroutinefunction(self._function) else None)


def _schema_of(model: Any) -> dict[str, Any]:
    from pydantic.json_schema import GenerateJsonSchema

    class WithoutTitles(GenerateJsonSchema):
        """A title that only repeats a name costs tokens, and tells a model nothing."""

        def field_title_should_be_set(self, schema: Any) -> bool:
            return False

    schema: dict[str, Any] = model.model_json_schema(schema_generator=WithoutTitles)
    del schema["title"]
    return schema


def function_of(tool: Any, name: str, server: Any) -> Function:
    """Returns what runs one of a server's tools. The server is what the program gave, which may be only a list."""
    if hasattr(server, "call_tool") and hasattr(server, "list_tools"):  # An MCP server object
        return Function(lambda arguments: server.call_tool(name, arguments))
    if is_plain_function(tool):
        return PlainFunction(tool).runnable()
    if hasattr(tool, "tool_call_schema"):  # LangChain
        is_only_async = getattr(tool, "func", tool) is None
        return Function(tool.ainvoke if is_only_async else tool.invoke, tool.ainvoke)
    if hasattr(tool, "to_mcp_tool"):  # FastMCP
        return Function(tool.run, tool.run)
    if hasattr(tool, "on_invoke_tool"):  # The OpenAI Agents SDK
        return Function(functools.partial(_run_for_agents, tool))
    if hasattr(tool, "function_schema") and not tool.takes_ctx:  # pydantic-ai
        schema = tool.function_schema
        return Function(lambda arguments: schema.call(schema.validator.validate_python(arguments), None))
    if hasattr(tool, "to_dict") and hasattr(tool, "call"):  # The Anthropic SDK
        return Function(tool.call)
    raise ToolcribError(f"toolcrib cannot run {name}; give a function, or a framework's tool that needs no run context")


async def _run_for_agents(tool: Any, arguments: dict[str, Any]) -> object:
    from agents.tool_context import ToolContext

    text = json.dumps(arguments)
    return await tool.on_invoke_tool(ToolContext(None, tool_name=tool.name, tool_call_id="", tool_arguments=text), text)
