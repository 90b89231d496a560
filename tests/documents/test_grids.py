"""The table model, through the formats in which a table is quickest to write."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citedesk.documents.readers import read_document


def rows(name, text):
    return [block.text for block in read_document(name, text.encode()).blocks]


def in_format(suffix, table):
    if suffix == "csv":
        return "\n".join(",".join(row) for row in table)
    if suffix == "md":
        return "\n".join(f"|{'|'.join(row)}|" for row in [table[0], ["---"] * len(table[0]), *table[1:]])
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in table)


@given(st.sampled_from(["csv", "md", "html"]), st.lists(st.integers(1, 3), min_size=1, max_size=3), st.booleans())
def test_every_row_carries_its_group(suffix, sizes, as_section):
    table, expected = [["Ticket", "Day", "Fee"] if as_section else ["Group", "Ticket", "Day", "Fee"]], []
    for group, size in zip(["Residents", "Visitors", "Schools"], sizes, strict=False):
        table += [[group, "", ""]] * as_section
        for number in range(size):
            table.append([*[group * (number == 0)] * (not as_section), "Swim", "Monday", f"£{len(expected)}"])
            expected.append(f"Group: {group}; Ticket: Swim; Day: Monday; Fee: £{len(expected)}")
    assert rows(f"a.{suffix}", in_format(suffix, table)) == expected


@pytest.mark.parametrize("suffix", ["csv", "md", "html"])
def test_two_header_rows_without_merged_cells(suffix):
    table = [["Van", "Rate", "", "Deposit"], ["", "Weekday", "Weekend", ""], ["Small", "£38", "£47", "£150"]]
    assert rows(f"a.{suffix}", in_format(suffix, table)) == [
        "Van: Small; Rate Weekday: £38; Rate Weekend: £47; Deposit: £150"
    ]


@pytest.mark.parametrize(
    ("table", "last"),
    [
        ("Item,Loan,Fee\nTripod,3,£4\nLevel,,\nPole,5,£6", "Item: Pole; Loan: 5; Fee: £6"),
        ("Site,Item,Fee\nNorth,Pole,£4\n,Total,£4", "Item: Total; Fee: £4"),
        ("Date,Holiday,Kind\n2027-03-04,Spring Day,Fixed\n,Birthday,Floating", "Holiday: Birthday; Kind: Floating"),
        ("Residents,Day,Night\nSwim,£3,£4\nVisitors,Day,Night\nSwim,£5,£6", "Visitors: Swim; Day: £5; Night: £6"),
    ],
)
def test_a_row_takes_no_label_that_is_not_its_own(table, last):
    assert rows("a.csv", table)[-1] == last


def test_a_section_row_of_header_cells_and_a_note_across_the_table():
    page = """<table><tr><th>Class<th>Fee<tr><th colspan=9>Adults<tr><td>Wheel<td>£34
    <tr><th colspan=2>Children<tr><td>Tiles<td>£14<tr><td colspan=2>Clay is free.</table>"""
    assert rows("a.html", page) == [
        "Group: Adults; Class: Wheel; Fee: £34",
        "Group: Children; Class: Tiles; Fee: £14",
        "Clay is free.",
    ]


def test_a_table_inside_a_cell_keeps_the_outer_row_and_column():
    inner = "<table><tr><td>Morning<td>£40<tr><td>Evening<td>£30</table>"
    assert rows("a.html", f"<table><tr><th>Room<th>Charity rate<tr><td>Loft<td>{inner}</table>") == [
        "Room: Loft; Charity rate, Morning: £40",
        "Room: Loft; Charity rate, Evening: £30",
    ]


@pytest.mark.parametrize(
    "icon",
    [
        '<img src="a.png" alt="Yes">',
        "<svg><title>Yes</title></svg>",
        '<i class="fa fa-check"></i>',
        "✓",
        '<font face="Wingdings">ü</font>',
    ],
)
def test_an_icon_is_its_cells_value(icon):
    assert rows("a.html", f"<table><tr><th>Pitch<th>Power<tr><td>Meadow<td>{icon}</table>") == [
        "Pitch: Meadow; Power: Yes"
    ]


def test_a_row_of_words_under_a_merged_name_is_data():
    page = "<table><tr><th>Site<th colspan=2>Contact<tr><td>North<td>Jo<td>Stores<tr><td>South<td>Al<td>Yard</table>"
    assert rows("a.html", page)[0] == "Site: North; Contact: Jo; Contact: Stores"


@pytest.mark.parametrize(
    ("table", "read"),
    [
        ([["Grade", "Rate 2027"], ["A", "£5"]], ["Grade: A; Rate 2027: £5"]),
        ([["Week 1", "Week 2"], ["Jo", "Al"]], ["Week 1: Jo; Week 2: Al"]),
        ([["Place", "Room 4"], ["Owner", "Jo"]], ["Place: Room 4", "Owner: Jo"]),
    ],
)
def test_two_plain_columns_have_a_header_or_are_labels_and_values(table, read):
    assert rows("a.html", in_format("html", table)) == read


def test_a_plain_header_may_have_one_name_that_is_an_amount():
    table = [["Band", "Under 3 years", "3 years or more"], ["A", "5 days", "7 days"], ["B", "8 days", "9 days"]]
    assert rows("a.html", in_format("html", table))[1] == "Band: B; Under 3 years: 8 days; 3 years or more: 9 days"


def test_a_header_that_names_no_row_is_not_lost():
    page = "<table><tr><th>Closed Monday<th>Open Friday<tr><td colspan=2>Ask at the desk.</table>"
    assert rows("a.html", page) == ["Closed Monday; Open Friday", "Ask at the desk."]


def test_names_of_groups_over_a_full_row_of_names():
    assert rows("a.csv", "Hire,,Price,\nVan,Site,Day,Week\nSmall,Yard,£38,£150") == [
        "Hire Van: Small; Site: Yard; Price Day: £38; Price Week: £150"
    ]


def test_dates_and_amounts_are_names_beside_a_corner():
    assert rows("a.csv", ",£0 to £50,£51 or more\nPost,£3,£0\nVan,£9,£5")[0] == "Post; £0 to £50: £3; £51 or more: £0"
    page = "<table><tr><td rowspan=2>Site<td colspan=2>1 May<td colspan=2>2 May<tr>" + "<td>In<td>Out" * 2
    assert rows("a.html", f"{page}<tr><td>Yard<td>1<td>2<td>3<td>4") == [
        "Site: Yard; 1 May In: 1; 1 May Out: 2; 2 May In: 3; 2 May Out: 4"
    ]
