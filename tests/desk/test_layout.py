import ast
import importlib
import sys
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from citedesk.storage.database import metadata

ROOT = Path(__file__).parents[2]
LAYERS = [
    {"api", "cli", "eval"} | {path.stem for path in ROOT.glob("task*.py")} - {"task6_tool"},
    {"crew_agents"},
    {"rag_core", "task6_tool", "rules_tool", "analytics_tool"},
    {"autogen_review", "session_memory", "request_logger", "mock_llm"},
    {"guardrails", "governance", "response_cache", "dataset"},
    {"citedesk"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
SOURCE = [path for pattern in ("*.py", "eval/**/*.py", "citedesk/**/*.py") for path in ROOT.glob(pattern)]


def imports(path):
    for statement in ast.parse(path.read_text()).body:
        if not (isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)):
            for node in ast.walk(statement):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    yield node.module.partition(".")[0]


def test_imports_point_down():
    upward = [
        (str(path), name)
        for path in SOURCE
        if path.name not in ("launcher.py", "test_websocket.py")
        for name in imports(path)
        if DEPTH.get(name, len(LAYERS)) < DEPTH[path.relative_to(ROOT).parts[0].removesuffix(".py")]
    ]
    assert upward == []


def test_every_imported_library_is_declared_and_pinned():
    import tomllib
    from importlib.metadata import packages_distributions

    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    def requirements(lines):
        return {canonicalize_name(requirement.name): requirement for requirement in map(Requirement, lines)}

    def undeclared(paths, declared):
        libraries = {name for path in paths for name in imports(path)} & providers.keys()
        libraries -= DEPTH.keys() | sys.stdlib_module_names
        return {name for name in libraries if declared.keys().isdisjoint(map(canonicalize_name, providers[name]))}

    project, providers = tomllib.loads((ROOT / "pyproject.toml").read_text()), packages_distributions()
    extras = [line for extra in project["project"].get("optional-dependencies", {}).values() for line in extra]
    product = requirements(project["project"]["dependencies"] + extras)
    declared = requirements(project["dependency-groups"]["dev"]) | product
    lines = [line for file in ROOT.glob("requirements*.txt") for line in file.read_text().splitlines() if "==" in line]
    pinned = {name: str(pin.specifier).removeprefix("==") for name, pin in requirements(lines).items()}
    tools = [path for path in SOURCE if path.is_relative_to(ROOT / "eval") or path.name == "test_websocket.py"]
    assert undeclared(set(SOURCE) - set(tools), product) | undeclared(tools, declared) == set()
    assert [name for name, requirement in declared.items() if pinned[name] not in requirement.specifier] == []


def test_the_migrations_build_the_tables_that_the_code_uses(make_workspace):
    importlib.import_module("api")  # declares every table
    with make_workspace().database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert all("pack" in table.c for table in metadata.tables.values())
