"""Record tables and the log of who read them."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
