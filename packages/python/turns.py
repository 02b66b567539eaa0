"""Counts a scripted model's turns with a Toolbox, against those with every tool loaded: python turns.py BUNDLE TASKS

Each line of TASKS is {"request", "steps": [[TOOL, QUERY], ...]}. The model makes one call a turn, in order, and a last
turn to answer. When it comes to a tool that it has not been shown, it searches for all the steps that it still lacks.
If that misses, it searches by name. It calls a tool from its card only if that shows every parameter and none is an
object or an array; otherwise it loads the tool first.
With --parallel it may also send its first search beside a call that it can make already, as current models do.
"""

import json
import logging
import re
import sys
from pathlib import Path

import toolcrib


def turns_for(toolbox: toolcrib.Toolbox, steps: list[list[str]], is_parallel: bool) -> int:
    shown = {tool.id for tool in toolbox.tools()}
    cards: set[str] = set()
    turns = len(steps) + 1

    def see_card(tool: str, parameters: str) -> None:
        is_enough = not re.search(r"\d more|object|array", parameters)
        (shown if is_enough and is_told_to_use_cards else cards).add(tool)

    call_tool = next(tool for tool in toolbox.tools() if tool.name == "call_tool")
    is_told_to_use_cards = "parameters that you need" in call_tool.description
    description = call_tool.input_schema["properties"]["id"]["description"]
    for tool, parameters in re.findall(r"^(\S+)\((.*?)\): ", description, re.MULTILINE):
        see_card(tool, parameters)

    def ask(name: str, arguments: dict[str, object]) -> None:
        nonlocal turns
        turns += 1
        for tool in json.loads(toolbox.call(name, arguments).text).get("tools", []):
            if "inputSchema" in tool:
                shown.add(tool["id"])
            else:
                see_card(tool["id"], tool.get("parameters", ""))

    for number, (tool, _) in enumerate(steps):
        if tool not in shown | cards:
            first, *others = [query for wanted, query in steps[number:] if wanted not in shown | cards]
            if is_parallel and number > 0 and turns == len(steps) + 1:
                turns -= 1
            ask("search_tools", {"query": first, "also": others})
        if tool not in shown | cards:
            ask("search_tools", {"query": tool.partition("/")[2]})
        if tool not in shown:
            ask("load_tools", {"ids": [wanted for wanted, _ in steps[number:] if wanted in cards - shown]})
        assert tool in shown, tool
    return turns


def main(bundle: str, tasks_path: str, *flags: str) -> None:
    logging.disable()
    tasks = [json.loads(line) for line in Path(tasks_path).read_text(encoding="utf-8").splitlines()]
    crib = toolcrib.open(bundle)
    lazy = eager = preloaded = used = tokens = 0
    for task in tasks:
        session = crib.session(request=task["request"])
        first = set(session.status().active)
        preloaded += len(first)
        used += len(first & {tool for tool, _ in task["steps"]})
        lazy += turns_for(toolcrib.Toolbox(session, lambda *_: ""), task["steps"], "--parallel" in flags)
        eager += len(task["steps"]) + 1
        tokens += session.status().tokens
    print(f"{len(tasks)} tasks: {lazy} turns against {eager} ({lazy / eager - 1:+.0%})")
    print(f"{preloaded} tools preloaded, {used} of them used; {tokens // len(tasks)} tokens of definitions a task")


if __name__ == "__main__":
    main(*sys.argv[1:])
