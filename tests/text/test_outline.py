from citedesk.text.outline import join_units, split_units, without_counters


def test_an_items_number_is_quoted_but_is_no_part_of_what_it_says():
    text = "To close:\n- 4. Lock up. Leave.\n  - iii. Hand in 2 keys\n- 30 days apply"
    units = split_units(text)
    assert [unit.text for unit in units[1:]] == ["Lock up.", "Leave.", "Hand in 2 keys", "30 days apply"]
    assert join_units(units, range(len(units))) == text
    assert without_counters(text) == "To close:\n- Lock up. Leave.\n  - Hand in 2 keys\n- 30 days apply"
