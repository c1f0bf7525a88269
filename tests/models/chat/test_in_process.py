from dataclasses import replace

import llguidance
import pytest

from desktop_agent.domain.chat import Prompt, PromptTooLong
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.settings import Settings
from desktop_agent.planning.model.limits import TIGHT
from desktop_agent.planning.model.prompts import reply_schema
from desktop_agent.planning.model.replies import read_reply
from desktop_agent.plans.schema import call_schema
from desktop_agent.safety.stop import Stop
from desktop_agent.skills.catalogue import catalogue
from desktop_agent_models.chat.entry import Connection


def test_a_real_model_that_was_told_nothing_of_the_schema_keeps_to_it_and_can_be_stopped(tmp_path):
    skills = [catalogue()[name] for name in ("read_title", "square_root")]
    steps = {"type": "array", "minItems": 1, "maxItems": 1, "items": {"anyOf": list(map(call_schema, skills))}}
    whole = reply_schema([one for one in catalogue().values() if one.is_listed], ["one"], TIGHT)
    assert not llguidance.LLMatcher.validate_grammar(llguidance.LLMatcher.grammar_from_json_schema(whole))
    prompt = Prompt(None, "Write a poem.", schema={**whole, "properties": {"steps": steps}}, most_reply_tokens=64)
    setup, stop = Setup(Settings(), Folders.default()), Stop()
    model = Connection("transformers", "HuggingFaceTB/SmolLM2-135M-Instruct", setup)

    assert len(read_reply(first := model.complete(prompt)).steps) == 1
    assert model.complete(prompt) == first  # The second time, its start is not read again.
    assert setup.oversight.usage.output_tokens > 10
    with pytest.raises(PromptTooLong):
        model.complete(replace(prompt, text="word " * 9000))

    checks = iter(range(1000))
    setup.oversight.begin_run(lambda: stop.request() if next(checks) == 5 else stop.check(), lambda question: None)
    with pytest.raises(Halt):
        model.complete(prompt)
    assert next(checks) == 7  # Within the first pass through the layers.
