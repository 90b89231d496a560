"""Who sells in a space, in words and as a table."""

from collections.abc import Collection, Sequence

from citedesk.market import sentences
from citedesk.market.analysis import Analysis
from citedesk.market.formatting import FIGURES, Format, write
from citedesk.market.metrics import player_shares
from citedesk.market.requests import LISTED, AskBackError, Request
from citedesk.market.spaces import Player, Space
from citedesk.market.tables import Cell, ResultTable, plain_table
from citedesk.market.trends import FALLING, TRENDS

_COLUMNS: dict[str, Format] = {
    "rank": "count",
    "player": "text",
    "value": "amount",
    "share": "share",
    "growth": "change",
}


def holding(space: Space, names: Collection[str]) -> tuple[float, float]:
    """What the named players sell in a space together, and their share of it."""
    value = sum(player.value for player in space.sellers if player.name in names)
    return value, value and value / space.sellers[0].value * (space.leader_share or 0)


def describe_players(space: Space, request: Request, analysis: Analysis) -> tuple[list[str], ResultTable]:
    unit = analysis.unit
    lines = []
    shares = dict(zip(space.sellers, player_shares(space), strict=True))
    ranks = {player: rank for rank, player in enumerate(space.sellers, 1)}
    total_before = list(space.history.values())[-2:][0]
    changes = {p: share - (p.previous / total_before if total_before > 0 else 0) for p, share in shares.items()}
    chosen, order = _order_players(changes, request)
    if not request.players:
        chosen = chosen[: request.count or LISTED]
    chosen += [player for player in space.sellers if player.own and player not in chosen and not request.trend]
    summary = sentences.facts(space, ("players", "hhi", "top3_share"), unit)
    lines.append(f"{sentences.title(space)} in {analysis.periods[-1]}: {summary}. {order * bool(chosen)}".strip())
    rows: list[Sequence[Cell]] = []
    for player in chosen:
        growth: Cell = "new" if player.previous <= 0 else player.value / player.previous - 1
        growth = growth if len(space.history) > 1 else None
        rows.append((ranks[player], player.name, player.value, shares[player], growth))
        change = f" ({write(changes[player], 'points')})" if request.trend in ("gaining", "losing") else ""
        lines.append(
            f"- {player.name}{' (us)' * player.own}: rank {ranks[player]}, share {write(shares[player], 'share')}"
            f"{change}, size {write(player.value, 'amount', unit)}, growth {write(growth, 'change')}"
        )
    if not chosen and not request.players:
        lines.append("No player fits.")
    selling = {player.name for player in space.sellers}
    lines += [f"{name} does not sell there." for name in request.players if name not in selling]
    if space.company_share == 0:
        lines.append("We do not sell there.")
    return lines, plain_table(f"Players in {space.label}", _COLUMNS, rows)


def _order_players(share_changes: dict[Player, float], request: Request) -> tuple[list[Player], str]:
    players = list(share_changes)
    if request.players:
        return [player for player in players if player.name in request.players], "Of these:"
    measures = _measures(share_changes)
    trend = request.trend
    needed = {request.sort or "value", TRENDS[trend].figure if trend else "value"}
    if request.limits or trend in ("present", "absent") or needed - {"company_share", *measures}:
        raise AskBackError("I can list players by size, growth, gain or change in share. Which is it?")
    if trend:
        players = [player for player in players if _follows(player, trend, measures[TRENDS[trend].figure])]
    sort, lowest_first = request.sort or "value", request.lowest_first
    sort = sort if sort in measures else "value"
    players = sorted(
        (p for p in players if p in measures[sort]), key=measures[sort].__getitem__, reverse=not lowest_first
    )
    by = "change in share" if sort == "company_share_change" else FIGURES[sort][0]
    return players, f"{'Lowest' if lowest_first else 'Top'} by {by}{trend and f', {trend}'}:"


def _follows(player: Player, trend: str, figures: dict[Player, float]) -> bool:
    sign = -1 if trend in FALLING else 1
    return player.previous <= 0 if trend == "new" else sign * figures.get(player, 0) > 0


def _measures(share_changes: dict[Player, float]) -> dict[str, dict[Player, float]]:
    return {
        "value": {player: player.value for player in share_changes},
        "gain": {player: player.value - player.previous for player in share_changes},
        "growth": {player: player.value / player.previous - 1 for player in share_changes if player.previous > 0},
        "company_share_change": share_changes,
    }
