"""The names that users, their scripts and Discord's command registration depend on."""

import json

import typer
from typer.testing import CliRunner

from bot.cli import app
from tests.compatibility.comparison import REQUIRED


def build_slash_command_snapshot(command_tree):
    snapshot = {}

    def add_definition(path, definition):
        snapshot[path] = [
            f"type={definition['type']}",
            *(f"choice={choice['value']}" for choice in definition.get("choices", ())),
            *([REQUIRED] if definition.get("required") else []),
        ]
        for option in definition.get("options", ()):
            add_definition(f"{path}.{option['name']}", option)

    for command in command_tree.get_commands():
        add_definition(f"/{command.name}", command.to_dict(command_tree))
    return snapshot


def build_cli_snapshot():
    snapshot = {}
    for name, command in typer.main.get_command(app).commands.items():
        snapshot[name] = []
        for index, parameter in enumerate(command.params):
            is_option = parameter.opts[0].startswith("-")
            for spelling in [*parameter.opts, *parameter.secondary_opts] if is_option else [f"argument {index}"]:
                snapshot[f"{name}.{spelling}"] = [
                    "flag" if is_option and parameter.is_flag else "value",
                    *([REQUIRED] if parameter.required else []),
                ]
    return snapshot


def build_simulation_output_snapshot():
    command_line = "simulate camp --games 1 --players easy,easy --seed 1 --max-turns 1 --jobs 1 --json"
    result = CliRunner().invoke(app, command_line, catch_exceptions=False)
    return {path: [] for path in _iterate_key_paths("$", json.loads(result.stdout))}


def _iterate_key_paths(path, value):
    yield path
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _iterate_key_paths(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from _iterate_key_paths(f"{path}[]", item)
