import base64
import io
import json
import math
import socket
import threading

import PIL.Image
import pytest

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.chat import Prompt, PromptTooLong
from desktop_agent.domain.errors import BadInput, Halt, Unavailable
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.settings import Settings
from desktop_agent.domain.targets import Target
from desktop_agent.planning.model.limits import ROOMY
from desktop_agent.planning.model.prompts import reply_schema
from desktop_agent.safety.stop import Stop
from desktop_agent_models.chat import addresses, served
from desktop_agent_models.chat.entry import Connection
from desktop_agent_models.chat.pointer import model_and_family
from desktop_agent_models.generative.pointing import UnreadableReply
from tests.model_servers import HANG, PROTOCOLS, CutOff, Refusal, Status, model_server
from tests.planning.model.scripted import blank_scene

PROMPT = Prompt("Be brief.", "Hello", PIL.Image.new("RGB", (32, 32)), schema=reply_schema([], [], ROOMY))
KEY = "sk-only-for-this-test-0123456789"
each_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


@pytest.fixture(autouse=True)
def quick_and_keyless(monkeypatch):
    monkeypatch.setattr(served, "PAUSES_S", (0.01, 0.01))
    for protocol in PROTOCOLS:
        monkeypatch.delenv(f"{protocol.upper()}_API_KEY", raising=False)


@pytest.fixture
def server():
    with model_server("fine") as made:
        yield made


def setup_for(url, stop=None, answer=None, **settings):
    setup = Setup(Settings(**settings), Folders.default(), endpoint=url)
    setup.oversight.begin_run((stop or Stop()).check, lambda question: None if question.is_approval else answer)
    return setup


def connect(protocol, server, **options):
    return Connection(protocol, "some-model", setup_for(server.url, **options))


@each_protocol
def test_a_call_carries_the_picture_and_the_schema_and_is_counted(protocol, server):
    server.play("<think>Click (1, 2)?</think>\nfine")
    model = connect(protocol, server)
    assert model.complete(PROMPT).text == "fine"
    (asked,), usage = server.asked, model.setup.oversight.usage
    assert (asked.text, len(asked.pictures), usage.calls, usage.input_tokens, usage.output_tokens) == (
        "Hello",
        1,
        1,
        100,
        10,
    )
    if protocol == "openai":
        assert asked.body["response_format"]["json_schema"]["schema"] == PROMPT.schema
    elif protocol == "ollama":
        assert (asked.body["format"], asked.body["truncate"], asked.body["think"]) == (PROMPT.schema, False, False)
        assert asked.body["options"]["num_ctx"] == 16384
    else:
        assert not {"temperature", "output_config"} & set(asked.body)


@each_protocol
@pytest.mark.parametrize(("code", "calls"), [(429, 3), (500, 3), (529, 3), (404, 1), (400, 1), (307, 1)])
def test_retries_are_bounded_and_made_only_where_they_may_help(protocol, server, code, calls):
    server.play(Status(code, "not now", {"location": server.url}))
    with pytest.raises(Unavailable, match=f"status {code}: not now"):
        connect(protocol, server).complete(PROMPT)
    assert len(server.asked) == calls


@each_protocol
def test_a_passing_fault_is_got_over(protocol, server):
    server.play(Status(429), Status(503), "fine")
    assert connect(protocol, server).complete(PROMPT).text == "fine"


def test_a_long_wait_that_the_server_asks_for_is_not_sat_out(server):
    server.play(Status(429, "monthly cap", {"retry-after": 3600}))
    with pytest.raises(Unavailable, match="monthly cap"):
        connect("anthropic", server).complete(PROMPT)
    assert len(server.asked) == 1


@each_protocol
def test_a_refused_connection_and_a_foreign_reply_are_explained(protocol, server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(Unavailable, match="Nothing answers at"):
            Connection(protocol, "m", setup_for(f"http://127.0.0.1:{closed.getsockname()[1]}")).complete(PROMPT)
    server.play({"hello": "there"})
    with pytest.raises(Unavailable, match="not in this protocol"):
        connect(protocol, server).complete(PROMPT)


@each_protocol
def test_a_timeout_is_tried_once_more(protocol, server):
    server.play(HANG)
    model = connect(protocol, server, model_timeout_s=0.2)
    with pytest.raises(Unavailable, match=r"no reply in 0\.2 s"):
        model.complete(PROMPT)
    assert model.setup.oversight.usage.calls == 2


@each_protocol
def test_stop_closes_the_connection(protocol, server):
    stop = Stop()
    server.play(lambda asked: threading.Timer(0.05, stop.request).start() or HANG)
    with pytest.raises(Halt, match="stopped"):
        connect(protocol, server, stop=stop).complete(PROMPT)
    assert server.hung_up.wait(10)


@each_protocol
@pytest.mark.parametrize("code", [400, 500])
def test_a_prompt_that_is_too_long_is_not_sent_again(protocol, server, code):
    server.play(Status(code, "the request exceeds the available context size"))
    with pytest.raises(PromptTooLong):
        connect(protocol, server).complete(PROMPT)
    assert len(server.asked) == 1


def test_a_prompt_that_ollama_cut_to_fit_is_noticed(server):
    server.play({"message": {"role": "assistant", "content": "fine"}, "prompt_eval_count": 2048})
    with pytest.raises(PromptTooLong):
        connect("ollama", server, model_context_tokens=2048).complete(PROMPT)


def test_what_a_server_turns_down_is_left_out_from_then_on(server):
    refusals = ["Use 'max_completion_tokens' instead", "'temperature' does not support 0", "bad response_format"]
    server.play(*(Status(400, one) for one in refusals), Status(500, "image input is not supported"), "fine")
    model = connect("openai", server)
    model.complete(PROMPT)
    model.complete(PROMPT)
    assert len(server.asked) == 6 and not server.asked[-1].pictures
    assert not server.asked[-1].body.keys() & {"max_tokens", "temperature", "response_format"}


@each_protocol
@pytest.mark.parametrize("code", [400, 401])
def test_the_key_is_sent_and_never_shown(protocol, server, code, monkeypatch):
    monkeypatch.setenv(f"{protocol.upper()}_API_KEY", KEY)
    server.play(Status(code, f"Bad key {KEY}"))
    with pytest.raises(Unavailable) as error:
        connect(protocol, server).complete(PROMPT)
    assert KEY in str(server.asked[0].headers) and KEY not in str(error.value) and error.value.__suppress_context__


@pytest.fixture
def elsewhere(monkeypatch):
    """The test's own server counts as another machine, and the keyring holds its key."""
    monkeypatch.setattr(addresses.Address, "is_loopback", False)
    monkeypatch.setattr("keyring.get_password", lambda *names: {("desktop-agent-models", "127.0.0.1"): KEY}[names])
    monkeypatch.setenv("no_proxy", "*")


@pytest.mark.parametrize("is_named_there", [False, True])
def test_a_key_in_the_environment_goes_only_to_the_host_that_it_is_for(server, elsewhere, monkeypatch, is_named_there):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-of-the-environment")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url if is_named_there else "")

    connect("openai", server).complete(Prompt("Be brief.", "Hello"))

    assert ("sk-of-the-environment" if is_named_there else KEY) in str(server.asked[0].headers)


@each_protocol
def test_no_screenshot_leaves_before_the_person_agrees(protocol, server, elsewhere):
    for answer, outcome in ((None, Outcome.NEEDS_APPROVAL), ("no", Outcome.STOPPED)):
        with pytest.raises(Halt) as halt:
            connect(protocol, server, answer=answer).complete(PROMPT)
        assert halt.value.outcome is outcome and not server.asked
    for options in ({"screenshots": "never"}, {"screenshots": "send"}, {"answer": "yes"}, {"answer": None}):
        connect(protocol, server, **options).complete(PROMPT)
    assert [len(one.pictures) for one in server.asked] == [0, 1, 1, 1] and KEY in str(server.asked[0].headers)


def test_outside_a_run_the_missing_agreement_is_a_plain_error(server, elsewhere):
    with pytest.raises(Unavailable, match="screenshot_hosts"):
        Connection("ollama", "m", Setup(Settings(), Folders.default(), endpoint=server.url)).complete(PROMPT)
    assert not server.asked


def test_a_cloud_model_behind_a_local_ollama_needs_agreement(server):
    with pytest.raises(Halt, match=r"ollama\.com"):
        Connection("ollama", "big:120b-cloud", setup_for(server.url)).complete(PROMPT)


@pytest.mark.parametrize("budget", [{"max_model_calls": 2}, {"max_model_tokens": 200}])
def test_a_spent_budget_allows_no_further_call(server, budget):
    model = connect("ollama", server, **budget)
    with pytest.raises(Halt, match="budget"):
        for _ in range(3):
            model.complete(PROMPT)
    assert len(server.asked) == 2


def test_the_budget_of_seconds_ends_a_call(server):
    server.play(HANG)
    with pytest.raises(Halt, match="max-model-seconds"):
        connect("ollama", server, max_model_seconds=0.2).complete(PROMPT)


@pytest.mark.parametrize("url", ["localhost:1", "ftp://x", "http://", "http://[", "http://me:hunter2@x", "http://x:y"])
def test_a_bad_endpoint_is_refused_without_being_quoted(url):
    with pytest.raises(BadInput) as error:
        build_part("planner", "openai:m", setup_for(url))
    assert "hunter2" not in str(error.value)


def locate(protocol, server, model="some-model", **settings):
    grounder = build_part("grounder", f"{protocol}:{model}", setup_for(server.url, **settings))
    return grounder.locate(Target(phrase="the Save button"), blank_scene())


@each_protocol
def test_a_served_grounder_reads_decimals_boxes_and_absence(protocol, server):
    for said in ('{"x": 500.4, "y": 250.2}', "[400, 200, 600, 300]"):
        server.play(said)
        middle = locate(protocol, server).match.element.box.center
        assert (middle.x, middle.y) == (300, 100)
    server.play('{"x": -1, "y": -1}')
    assert locate(protocol, server).status == "not_found"


@each_protocol
@pytest.mark.parametrize(
    "said",
    ["Step 1 of 2 is to look", CutOff("(12, 3"), "{}", "I won't.", "(5000, 20)", "import os; os.kill(1, 9)"],
    ids=str,
)
def test_a_served_grounder_takes_no_point_from_a_bad_reply(protocol, server, said):
    server.play(said)
    with pytest.raises(UnreadableReply) as error:
        locate(protocol, server)
    assert getattr(said, "text", said) in str(error.value) and len(server.asked) == 2


def test_a_model_that_answers_in_pixels_gets_a_picture_that_no_server_resizes(server):
    server.play("(10, 10)")
    locate("ollama", server, "qwen2.5vl:7b")
    width, height = PIL.Image.open(io.BytesIO(base64.b64decode(server.asked[0].pictures[0]))).size
    assert width % 28 == height % 28 == 0 and 802_816 <= width * height <= 3_211_264


def test_a_served_grounder_sends_nothing_in_text_only_mode(server):
    with pytest.raises(BadInput, match="without a screenshot"):
        locate("openai", server, screenshots="never")
    assert not server.asked


@pytest.mark.parametrize("protocol", ["anthropic", "openai"])
def test_a_refusal_is_named_and_neither_obeyed_nor_asked_again(protocol, server):
    server.play(Refusal('{"x": 500, "y": 250}'))
    with pytest.raises(Unavailable, match="declined to answer"):
        locate(protocol, server)
    assert len(server.asked) == 1


def filed(protocol, content="", arguments=None, thinking="", ending="stop"):
    written = arguments if protocol == "ollama" else json.dumps(arguments)
    calls = [{"id": "1", "type": "function", "function": {"name": "computer_use", "arguments": written}}]
    message = {"role": "assistant", "content": content, "tool_calls": calls if arguments else None}
    if protocol == "ollama":
        return {"message": {**message, "thinking": thinking}, "done": True, "done_reason": ending}
    return {"choices": [{"index": 0, "message": {**message, "reasoning": thinking}, "finish_reason": ending}]}


CLICK = {"action": "left_click", "coordinate": [500, 250]}


@pytest.mark.parametrize("protocol", ["ollama", "openai"])
@pytest.mark.parametrize(
    "parts",
    [
        {"arguments": CLICK},
        {"arguments": CLICK, "content": "I will click Save."},
        {"thinking": json.dumps(CLICK)},
        {"thinking": f'Not {{"x": 9, "y": 9}}.\n<tool_call>{json.dumps({"arguments": CLICK})}</tool_call>'},
        {"thinking": '{"x": 9, "y": 9}', "content": json.dumps(CLICK)},
    ],
)
def test_an_answer_is_read_wherever_the_server_files_it(protocol, server, parts):
    server.play(filed(protocol, **parts))
    middle = locate(protocol, server, "qwen3-vl:8b").match.element.box.center
    assert (middle.x, middle.y) == (300, 100)


@pytest.mark.parametrize("protocol", ["ollama", "openai"])
def test_a_point_that_is_only_thought_about_is_no_answer(protocol, server):
    server.play(filed(protocol, thinking='It may be {"x": 500, "y": 250}. No, that is Open.'))
    with pytest.raises(UnreadableReply):
        locate(protocol, server, "qwen3-vl:8b")


def test_claude_is_asked_for_pixels_of_the_picture_that_it_gets(server):
    def pointing(asked):
        width, height = PIL.Image.open(io.BytesIO(base64.b64decode(asked.pictures[0]))).size
        assert f"{width} pixels wide and {height} pixels high" in asked.text
        return json.dumps({"x": width / 2, "y": height / 4})

    server.play(pointing)
    middle = locate("anthropic", server, "claude-sonnet-5").match.element.box.center
    assert (middle.x, middle.y) == (300, 100)


@pytest.mark.parametrize("size", [(1920, 1080), (1440, 900), (5120, 1440), (1080, 1920), (1590, 300), (3000, 3000)])
def test_claudes_picture_is_within_the_limits_at_which_the_api_shrinks_it(size):
    width, height = model_and_family("claude-haiku-4-5")[1].resize.size_for(*size)
    assert max(width, height) <= 1568 and math.ceil(width / 28) * math.ceil(height / 28) <= 1568
    assert width / height == pytest.approx(size[0] / size[1], rel=0.05)
