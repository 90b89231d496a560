"""CrewAI's parts, fitted so that a run keeps nothing, writes nothing and costs little."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from crewai import Agent, BaseLLM, Crew, Task
from crewai.agents.agent_executor import AgentExecutor, AgentExecutorState
from crewai.flow.flow import FlowState
from crewai.tools import BaseTool
from pydantic import BaseModel, Field, PrivateAttr

from citedesk.crew.messages import line

_MOST_STEPS = 3  # of one agent


class SearchArguments(BaseModel):
    question: str = Field(description="The question to find passages for.")


class NoArguments(BaseModel):
    pass


class DeskTool(BaseTool):
    action: Callable[..., str] = Field(exclude=True)
    result_as_answer: bool = True  # a model that retold the result could change it

    def _run(self, **arguments: str) -> str:
        return self.action(**arguments)


class _NoStorage:
    def reset(self) -> None: ...

    def update(self, *_: Any) -> None: ...


class DeskCrew(Crew):
    # CrewAI's own handler writes each question to a database in the user's data folder.
    _task_output_handler: Any = PrivateAttr(default_factory=_NoStorage)


class _State(FlowState, AgentExecutorState):
    pass


class _Executor(AgentExecutor):
    @classmethod
    def flow_definition(cls) -> Any:
        return AgentExecutor.flow_definition()  # a flow's steps are not inherited

    def _create_initial_state(self) -> _State:
        # CrewAI would define this class anew for each agent of each request, a quarter of a run's cost.
        return _State()


@cache
def _prompt(name: str) -> str:
    return files("citedesk.crew").joinpath("prompts", f"{name}.md").read_text(encoding="utf-8").strip()


def assign(
    role: str, prompt: str, llm: BaseLLM, question: str, tool: DeskTool | None = None, **context: object
) -> Task:
    """An agent with its task. One with a tool starts afresh; the one without gets what the others found."""
    agent = Agent(
        role=role,
        goal="Do the task as described.",
        backstory=_prompt(prompt),
        llm=llm,
        tools=[tool] if tool else [],
        executor_class=_Executor,
        max_iter=_MOST_STEPS,
        max_retry_limit=0,
        cache=False,
    )
    description = f"Deal with this question.\n{line(question=question, **context)}"
    if tool:
        task = Task(description=description, expected_output="The tool's result.", agent=agent, context=[])
    else:
        task = Task(description=description, expected_output="The JSON object.", agent=agent)
    # With its spreadsheets extra installed, CrewAI downloads any link to a sheet that it finds in this text.
    task._input_description = ""
    return task
