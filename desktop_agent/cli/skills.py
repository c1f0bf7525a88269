"""`desktop-agent skills`."""

import json

import typer

from desktop_agent.cli.output import JsonFlag, print_result

skills = typer.Typer(help="See what a plan can call.", no_args_is_help=True)


@skills.command("list")
def list_skills(as_json: JsonFlag = False) -> None:
    """List the skills, with those of your plugins."""
    from desktop_agent.app.skills import listed_skills
    from desktop_agent.plans.reference import briefly, skill_as_data

    listed = list(listed_skills().values())
    print_result({"skills": list(map(skill_as_data, listed))}, briefly(listed, with_notes=False), as_json)


@skills.command()
def reference(as_json: JsonFlag = False) -> None:
    """Print the manual's page of Desktop Agent's own skills."""
    from desktop_agent.plans.reference import reference_page
    from desktop_agent.skills.catalogue import catalogue

    page = reference_page(one for one in catalogue().values() if one.is_listed and not one.is_from_a_plugin)
    print_result({"page": page}, page.rstrip("\n"), as_json)


@skills.command()
def schema(as_json: JsonFlag = False) -> None:
    """Print the JSON Schema of a plan, for an editor or a model."""
    from desktop_agent.app.skills import listed_skills
    from desktop_agent.plans.schema import plan_schema

    made = plan_schema(listed_skills().values())
    print_result(made, json.dumps(made, indent=1), as_json)
