"""A tool for each skill of the catalogue."""

from collections.abc import Mapping
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import CallToolResult, InputRequiredResult, Tool, ToolAnnotations

from desktop_agent.plans.schema import arguments_schema
from desktop_agent.skills.definition import Effect, Skill, call_data


class SkillServer(MCPServer):
    """A skill's tool runs a plan of that one call, through the tool `run_plan`."""

    skills: Mapping[str, Skill] = {}

    async def list_tools(self) -> list[Tool]:
        own = await super().list_tools()
        report = next(one.output_schema for one in own if one.name == "run_plan")
        return own + [
            Tool(
                name=name,
                description=f"{skill.description} Proof: {skill.proof}.",
                input_schema=arguments_schema(skill),
                output_schema=report,
                annotations=ToolAnnotations(read_only_hint=skill.effect is Effect.READS),
            )
            for name, skill in self.skills.items()
            if name not in {one.name for one in own}
        ]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        if name in self.skills and name not in {one.name for one in await super().list_tools()}:
            name, arguments = "run_plan", {"steps": [call_data(self.skills[name], arguments)]}
        return await super().call_tool(name, arguments, context)
