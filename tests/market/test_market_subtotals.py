import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from market_packs import analysis_of

DETAIL = ["Tea,Leaf,Acme,10,20", "Tea,Leaf,Bolt,30,45", "Oil,Lamp,Acme,7,9", "Oil,Lamp,Cask,3,5"]


def read(rows, header="kind,brand,maker,y1,y2", **mapping):
    plain = {"levels": ["kind"], "periods": {2024: "y1", 2025: "y2"}, "volume": {}, "company": []}
    return analysis_of("\n".join([header, *rows]), **(plain | mapping))


def sizes(analysis):
    return {space.label: space.value for space in analysis.levels["kind"].spaces}


@pytest.mark.parametrize("player", ["maker", None])
@pytest.mark.parametrize(
    "subtotals",
    [
        ["Tea,Leaf,Overall,40,65", "Oil,Lamp,Overall,10,14"],
        ["Tea,,TOTAL,40,65", "Oil,,total,10,14", "Grand Total,,,50,79"],
        ["Tea Total,,,40,65", "Total Oil,,,10,14", "Total,,,50,79"],
        ["Tea,Total,Total,40,65", "Total,Total,Total,50,79"],
        ["Tea,Leaf,All makers,40,65", "Total all kinds,,,50,79"],
        ["Tea,Leaf,Overall*,40,65", "Tea,Subtotal,,40,65", "Total,,Acme,17,29"],
        ["Tea,Leaf,Overall,48,70", "Oil,Lamp,Overall,11,19"],  # small makers are withheld
        [",,,50,79"],
    ],
)
def test_subtotals_are_left_out_and_reported(subtotals, player):
    analysis = read(subtotals + DETAIL, player=player)
    assert sizes(analysis) == {"Tea": 65, "Oil": 14}
    assert analysis.whole.value == 79
    assert f"Left out {len(subtotals)} subtotal" in " ".join(analysis.notes)


@pytest.mark.parametrize(
    "row",
    [
        "Oil,Lamp,Total,4,6",
        "Oil,Lamp,Total Energies,4,6",
        "Oil,Lamp Total,Acme,4,6",
        "Oil,Total Care,Dune,4,6",
        "Oil,Overall,Acme,4,6",
        "Oil,Lamp,All others,4,6",
        "Oil,Lamp,,4,6",
    ],
)
def test_real_rows_stay(row):
    assert sizes(read([row, *DETAIL]))["Oil"] == 20


def test_a_product_called_total_keeps_its_own_subtotal_apart():
    rows = ["Oil,Total Care,Overall,4,6", "Oil,Total Care,Dune,4,6", "Oil,Lamp,Overall,10,14", *DETAIL]
    assert sizes(read(rows))["Oil"] == 20
    rows = ["Total Feed,Total Care,Overall,4,6", "Total Feed,Total Care,Dune,4,6", *DETAIL]
    assert sizes(read(rows))["Total Feed"] == 6


def test_a_group_with_only_its_subtotal_counts_once_and_is_no_player():
    analysis = read(["Total,,,63,96", "Tea,Leaf,Overall,40,65", "Tea,Bag,Overall,5,8", "Jam,Jar,Overall,8,9", *DETAIL])
    assert sizes(analysis) == {"Tea": 73, "Oil": 14, "Jam": 9}
    spaces = analysis.levels["kind"].by_label
    assert (spaces["Tea"].players, spaces["Jam"].hhi) == (2, None)


def test_a_column_of_row_ids_does_not_hide_subtotals():
    rows = [f"R{at},{row}" for at, row in enumerate(["Tea,Leaf,Total,40,65", "Oil,Lamp,Total,10,14", *DETAIL])]
    assert sizes(read(rows, "id,kind,brand,maker,y1,y2")) == {"Tea": 65, "Oil": 14}


def test_the_pack_has_the_last_word():
    assert sizes(read(["Oil,Lamp,Total,10,14", *DETAIL], not_subtotals=["Total"]))["Oil"] == 28
    assert sizes(read(["Oil,Lamp,Gesamt,10,14", *DETAIL], subtotals=["Gesamt"]))["Oil"] == 14


@settings(max_examples=25)
@given(
    st.dictionaries(st.tuples(*[st.sampled_from("ABC")] * 3), st.integers(1, 999), min_size=1),
    st.sampled_from(["Total", "Overall", "Subtotal"]),
    st.randoms(),
)
def test_adding_subtotals_changes_no_size(values, word, chance):
    rows = [f"{','.join(key)},{value},{value}" for key, value in values.items()]
    expected = sizes(read(rows))
    for depth in (1, 2):
        for group in sorted({key[:depth] for key in values}):
            total = sum(value for key, value in values.items() if key[:depth] == group)
            rows.append(f"{','.join([*group, word, word][:3])},{total},{total}")
    chance.shuffle(rows)
    assert sizes(read(rows)) == expected
