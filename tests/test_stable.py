"""All that docs/stable.txt lists is kept for ever. Add a line or a word there for what is new; never take one away."""

import asyncio
import inspect
import json
import re
import shutil
from functools import reduce
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from desktop_agent import api, plugin, testing
from desktop_agent.app.doctor.checkup import Check
from desktop_agent.app.mcp.server import Permissions, Report, StepReport, build_server
from desktop_agent.app.parts.directed_planner import Located, Seen, SeenElement
from desktop_agent.app.plugins.managing import PluginInfo
from desktop_agent.app.skills import listed_skills
from desktop_agent.cli.commands import build_app
from desktop_agent.cli.locate import answer_as_json
from desktop_agent.domain import desktop
from desktop_agent.learning import training

TESTS = Path(__file__).parent
DOCS = TESTS.parent / "docs"
MODULES = {"api": api, "plugin": plugin, "testing": testing, "backend": desktop}
MADE_FROM = {
    "doctor checks": Check, "plugins list plugins": PluginInfo, "train": training.Result,
    "mcp report": Report, "mcp report steps": StepReport, "mcp look": Seen, "mcp look elements": SeenElement,
    "mcp locate": Located,
}  # fmt: skip
"""JSON that is too slow to ask for here, by the type that it is made from."""


def section(title):
    """Its lines, each cut at the first colon into a subject and words."""
    text = (DOCS / "stable.txt").read_text(encoding="utf-8").partition(f"[{title}]\n")[2].partition("\n[")[0]
    lines = [line.partition(":") for line in re.sub(r"\n +", " ", text).splitlines() if line and line[0] != "#"]
    assert lines
    return {subject: set(words.split()) for subject, _, words in lines}


def resolve(dotted):
    module, *names = dotted.split(".")
    return reduce(getattr, names, MODULES[module])


def members(kind):
    return {name for base in kind.__mro__ for name in (*vars(base), *inspect.get_annotations(base))}


def written(parameter):
    default = str(parameter.default) if isinstance(parameter.default, str) else parameter.default  # Enums too.
    is_plain = isinstance(default, None | int | float | str) or default == ()
    shown = "" if default is parameter.empty else f"={repr(default) if is_plain else '...'}"
    return "**" * (parameter.kind is parameter.VAR_KEYWORD) + parameter.name + shown


def faults_of_call(function, listed):
    """How a call that was right by the list could now be wrong. A new parameter with a default breaks none."""
    now = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    by_place = [written(one) for one in now if one.kind in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD)]
    promised_places = listed[: listed.index("*")] if "*" in listed else [one for one in listed if one[0] != "*"]
    faults = ["the order has changed"] if by_place[: len(promised_places)] != promised_places else []
    faults += [f"{one} is gone or changed" for one in set(listed) - {"*", *map(written, now)}]
    return faults + [
        f"{one.name} is required" for one in now if one.default is one.empty and written(one) not in listed
    ]


def test_the_modules_have_the_listed_names_and_the_manual_has_them_too():
    for module, names in section("names").items():
        assert set(MODULES[module].__all__) == names
        manual = (DOCS / ("python-api.md" if module == "api" else "plugins.md")).read_text(encoding="utf-8")
        assert not [name for name in names if not re.search(rf"\b{name}\b", manual)]


def test_calls_keep_their_parameters():
    calls = dict(line.removesuffix(")").split("(", 1) for line in section("calls"))
    faults = {name: faults_of_call(resolve(name), re.findall(r"[^, ]+", listed)) for name, listed in calls.items()}
    assert not {name: found for name, found in faults.items() if found}
    supplied = {name.rpartition(".")[0] for name in calls if name.startswith("backend.")}  # A new method breaks these.
    for owner in ("api.Agent", "plugin.Registry", *supplied):
        assert {
            f"{owner}.{name}" for name, one in vars(resolve(owner)).items() if name[0] != "_" and callable(one)
        } <= calls.keys()


def test_types_keep_their_attributes_and_values():
    for name, attributes in section("attributes").items():
        assert attributes <= members(resolve(name)), name
    for name, values in section("values").items():
        assert values <= {str(one) for one in resolve(name) if one.name == one.upper()}, name


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
            continue
        arguments = [one for one in command.params if one.param_type_name == "argument"]
        shown = [one.name.upper() if one.required else f"[{one.name.upper()}]" for one in arguments]
        options = [one for one in command.params if one not in arguments]
        flags = {flag + "=" * (not one.is_flag) + "!" * one.required for one in options for flag in one.opts}
        assert "--json" in flags
        yield " ".join([*path, name, *shown]), flags - {"--json"}


def test_the_commands_and_the_tools_are_as_listed():
    assert dict(commands(typer.main.get_command(build_app()))) == section("commands")
    tools = asyncio.run(build_server(None, Permissions()).list_tools())
    offered = {tool.name: set(tool.input_schema["properties"]) for tool in tools}
    skills = {name: {one.name for one in skill.offered} for name, skill in listed_skills().items()}
    assert offered == section("mcp tools") | skills


@pytest.fixture
def printed(agent_home):
    """The JSON of the quick commands, in a data folder with the sample run and the sample routine."""
    shutil.copytree(TESTS / "trajectories/samples/v1", agent_home / "runs")
    (agent_home / "routines/one").mkdir(parents=True)
    shutil.copy(TESTS / "routines/samples/routine_v1.yaml", agent_home / "routines/one/routine.yaml")
    found = {"locate": answer_as_json(plugin.Grounding("not_found"))}
    for words in map(
        str.split, ("runs list", "runs show f1cb", "routines list", "routines show one", "models list", "skills list")
    ):
        done = CliRunner().invoke(build_app(words), [*words, "--json"], catch_exceptions=False)
        found[" ".join(words[:2])] = json.loads(done.stdout)
    return found


def test_json_keeps_its_fields(printed):
    fields = {subject: members(kind) for subject, kind in MADE_FROM.items()}
    for subject, data in printed.items():
        fields[subject] = set(data)
        fields |= {f"{subject} {name}": set(rows[0]) for name, rows in data.items() if rows and isinstance(rows, list)}
    for subject, listed in section("json").items():
        assert listed <= fields[subject], subject
