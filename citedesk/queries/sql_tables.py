"""The FROM of one SELECT: which of the schema's tables and columns its names mean, and which links it follows."""

from sqlglot import exp

from citedesk.queries.briefing import SqlNames
from citedesk.queries.checking import NotSetUpError, QueryError
from citedesk.queries.query import table_in
from citedesk.queries.sql_values import Node, bare, unsupported
from citedesk.text.writing import plural, singular


class Tables:
    def __init__(self, names: SqlNames, select: exp.Select, followed: list[str], outer: "Tables | None" = None) -> None:
        """`followed` gains the links that borrowed columns come through."""
        self._joins = followed
        self._names, self.schema, self._outer = names, names.schema, outer
        self._aliases: dict[str, str] = {}
        self._managers: set[str] = set()  # aliases that stand for a row's manager
        joins, source = select.args.get("joins") or [], select.args.get("from_")
        if not source:
            raise QueryError("The query needs a FROM.")
        for table in (source.this, *(join.this for join in joins)):
            self._aliases[table.alias_or_name.lower()] = self._key(table)
        self.optional = {self._key(join.this) for join in joins if join.side == "LEFT"}
        self.tests: list[Node] = [join.args["on"] for join in joins if self._can_be_read(join.args.get("on"))]

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(self._aliases.values()))

    def column(self, node: Node) -> str:
        """As table.column. One that the model put in the wrong table is taken from the nearest that has it."""
        if not isinstance(node := bare(node), exp.Column):
            raise unsupported(node)
        alias = node.table.lower()
        if self._outer and alias and alias not in self._aliases:
            return self._outer.column(node)
        for keys in ([self._aliases[alias]] if alias in self._aliases else [], self.keys, self.schema.tables):
            found = [name for key in keys if (name := self._names.column(key, node.name))]
            for name, link in filter(None, (self._names.borrowed(key, node.name) for key in keys if not found)):
                self._joins.append(link)
                return name
            if len({self.target(name) for name in found}) > 1:
                raise QueryError(f"{node.name} is in several tables. Write TABLE.{node.name}.")
            if found and found[0] in self._names.switched_off:
                raise NotSetUpError(f"The desk is not set up to use {found[0].partition('.')[2]}.")
            if found:
                return self._of_manager(found[0]) if alias in self._managers else found[0]
        raise QueryError(f"There is no column {node.name[:60]}. Use only the columns of the tables given.")

    def is_outer(self, column: exp.Column) -> bool:
        return bool(column.table) and column.table.lower() not in self._aliases

    def target(self, name: str) -> str:
        """The key that a column points at in the end, or else itself."""
        for _ in self.schema.links:
            if link := self.schema.link_from(name):
                name = f"{link.target}.{link.target_column}"
        return name

    def joins(self, left: Node, right: Node) -> list[str] | None:
        """The links that `left = right` follows. None where it compares two columns of one row."""
        ends = self.column(left), self.column(right)
        aliases = [bare(side).text("table").lower() for side in (left, right)]
        if table_in(ends[0]) != table_in(ends[1]):
            return self.links_between(*ends)
        if len(set(aliases)) == 1 or not all(aliases):
            return [] if ends[0] == ends[1] else None
        table = self.schema.tables[table_in(ends[0])]
        others = [alias for alias, end in zip(aliases, ends, strict=True) if end != f"{table.key}.{table.manager}"]
        if len(others) != 1:
            raise QueryError(f"{table.key} cannot be joined to itself in that way.")
        self._managers.add(others[0])
        return []

    def links_between(self, one: str, other: str) -> list[str]:
        """Where the model joined by other columns than keys, the schema's own links serve."""
        if self.target(one) != self.target(other):
            return []
        ways = [self._way(one), self._way(other)]
        return [name for name in (*ways[0], *ways[1]) if name not in ways[0] or name not in ways[1]]

    def stand_for_managers(self) -> None:
        self._managers |= set(self._aliases) | {""}

    def finest(self, keys: list[str], joins: list[str]) -> str:
        """The table of which a joined row holds just one: orders, of orders and customers."""

        def fans_out(start: str, end: str) -> bool:
            paths = self.schema.best_paths(start, end, joins)
            return bool(paths) and self.schema.fans_out(start, paths[0])

        return min(keys, key=lambda start: sum(fans_out(start, end) for end in keys))

    def _can_be_read(self, test: Node | None) -> bool:
        """A join by columns that the model made up is left to the schema's own links."""
        if isinstance(test, exp.EQ) and all(isinstance(side, exp.Column) for side in (test.left, test.right)):
            tables = self.schema.tables
            return all(any(self._names.column(key, side.name) for key in tables) for side in (test.left, test.right))
        return test is not None

    def _way(self, name: str) -> list[str]:
        way: list[str] = []
        while (link := self.schema.link_from(name)) and name not in way:
            way.append(name)
            name = f"{link.target}.{link.target_column}"
        return way

    def _of_manager(self, name: str) -> str:
        table = self.schema.tables[table_in(name)]
        if not self.schema.is_identity(name):
            raise QueryError("Of a manager, only the name and the id can be used.")
        return f"{table.key}.{(self.schema.is_naming(name) and table.manager_name) or table.manager}"

    def _key(self, table: Node) -> str:
        if not isinstance(table, exp.Table):
            raise QueryError("FROM takes only tables. Use JOIN and GROUP BY in place of a subquery.")
        typed, known = table.name.lower(), self._names.tables
        if not (key := known.get(typed) or known.get(plural(typed)) or known.get(singular(typed))):
            raise QueryError(f"There is no table {typed[:60]}. The tables are {', '.join(known)}.")
        return key
