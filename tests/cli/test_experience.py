import json

from desktop_agent.planning.model.recipes import Recipe, Recipes
from tests.desktops import cli


def test_a_recipe_is_listed_and_deleted(agent_home):
    Recipes(agent_home / "experience/recipes").keep(Recipe(goal="Tidy up", steps=()))

    assert json.loads(cli("experience", "list", "--json").stdout)["recipes"] == ["Tidy up"]
    assert cli("experience", "delete-recipe", "2").returncode == 2
    assert cli("experience", "delete-recipe", "1").returncode == 0
    assert list((agent_home / "experience/recipes").iterdir()) == []
