"""A trace says which conversation it is of, which answer its asker holds, and whether that was corrected."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("traces", sa.Column("conversation", sa.String))
    op.add_column("traces", sa.Column("marks", sa.JSON(none_as_null=True)))
    op.add_column("traces", sa.Column("correction", sa.String))
    traces = sa.table("traces", sa.column("trace_id"), sa.column("citations"), sa.column("correction"))
    was_told = sa.cast(traces.c.citations, sa.Text).contains('"told":')
    op.execute(traces.update().where(was_told).values(correction=""))
