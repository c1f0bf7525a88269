"""Says what is wrong with a value, in a plan's own terms."""

from pydantic_core import ErrorDetails

from desktop_agent.domain.wording import quoted


def explained(error: ErrorDetails) -> str:
    name = error["loc"][0] if error["loc"] else "it"
    key = next((part for part in reversed(error["loc"]) if isinstance(part, str)), name)
    match error["type"]:
        case "missing":
            return f"`{key}` is missing"
        case "extra_forbidden":
            return f"`{key}` means nothing here; check its spelling"
        case "string_type":
            return f'`{name}` must be text; put it in quotes, as in "{{name}}"'
    given = f" cannot be {quoted(error['input'])}" if isinstance(error["input"], str | int | float) else ""
    problem = error["msg"].removeprefix("Value error, ")
    return f"`{name}`{given}: {problem[:1].lower()}{problem[1:]}"
