"""Keeps a subgoal from doing what the task has ruled out."""

import re
from collections import Counter
from pathlib import Path

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.key_words import naming_words
from desktop_agent.planning.reading import intents
from desktop_agent.planning.task_work import TaskWork

_SENDING = naming_words("submit send post publish")


def refuse_what_is_ruled_out(work: TaskWork, intent: intents.Intent) -> None:
    for restraint in work.restraints:
        spared = naming_words(restraint.spares)
        spared |= _SENDING if spared & _SENDING else set()
        if any(words and words <= spared for words in map(naming_words, _touched_by(intent))):
            raise GiveUp(
                f"{quoted(intent.words)} would go against {quoted(restraint.words)}; say exactly what to change."
            )


def _touched_by(intent: intents.Intent) -> list[str]:
    match intent:
        case intents.Enter():
            return [intent.control]
        case intents.TableOrder():
            return [str(one) for one in intent.arguments.values()]
        case intents.PointAt() | intents.Tick():
            return [intent.phrase, intent.scope]
        case intents.PressKeys(keys="enter"):
            return ["submit"]
        case intents.Save(path=""):
            return ["save", "overwrite"]
        case intents.FileChange() if intent.verb not in ("copy", "duplicate"):
            return [Path(name).name for name in (intent.name, *intent.others)]
        case intents.ReplaceText():
            return [intent.old]
        case intents.RemoveLine():
            return [intent.text]
        case intents.RewriteText():
            return list(Counter(re.findall(r"\w+", intent.old)) - Counter(re.findall(r"\w+", intent.new)))
    return []
