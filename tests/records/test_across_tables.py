"""A model's SQL over a small synthetic shop, and a few questions for which the bundled model writes it."""

from datetime import date, timedelta

import pytest
from record_desk import Chat, cells, user

from citedesk.schemas import Caller
from citedesk.storage.workspace import open_workspace

YAML = """records:
  file: staff.csv
  names: [employee]
  id: id
  manager: boss
  tables:
    balances: {file: balances.csv, id: id, owner: id, links: {id: staff}}
    orders: {file: orders.csv, id: order, owner: seller, links: {seller: staff, item: items}}
    items: {file: items.csv, id: item, audience: everyone}
"""
FILES = {
    "pack.yaml": YAML,
    "staff.csv": "id,name,team,boss,salary,age\nEMP1,Ana Roy,Floor,,900,50\nEMP2,Bo Li,Floor,EMP1,500,30\n"
    "EMP3,Bo Oz,Stock,EMP1,400,22\nEMP4,Di Fox,Floor,EMP2,200,41\n",
    "balances.csv": "id,Casual Leave Balance,Sick Leave Balance\nEMP1,1,2\nEMP2,3,4\nEMP3,5,6\nEMP4,7,8\n",
    "orders.csv": "order,seller,item,quantity,tags,date\n"
    f'ORD1,EMP1,ITM1,1,gift,{date.today() - timedelta(days=2)}\nORD2,EMP1,ITM2,2,"gift, fragile",2020-01-05\n'
    "ORD3,EMP2,ITM2,4,fragile,2020-02-05\n",
    "items.csv": "item,name,price\nITM1,Kettle,30\nITM2,Lamp,10\nITM3,Sofa,500\n",
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    workspace = open_workspace(folder, tmp_path_factory.mktemp("home"))
    yield workspace
    workspace.database.dispose()


ORDERS = "FROM staff s JOIN orders o ON o.seller_id = s.id"
OF_AN_ITEM = (
    "SELECT staff.name FROM staff JOIN orders ON seller_id = id JOIN items ON item_id = item WHERE items.name = '{}'"
)


@pytest.mark.parametrize(
    ("question", "sql", "held", "not_held"),
    [
        (
            "who has no orders",
            "SELECT name FROM staff WHERE id NOT IN (SELECT seller_id FROM orders)",
            ["Bo Oz", "Di Fox"],
            ["Ana", "Bo Li"],
        ),
        (
            "who has no orders",
            f"SELECT name {ORDERS.replace('JOIN', 'LEFT JOIN')} WHERE o.seller_id IS NULL",
            ["Bo Oz", "Di Fox"],
            ["Ana"],
        ),
        ("who has orders", f"SELECT DISTINCT s.name {ORDERS}", ["Ana Roy", "Bo Li"], ["Bo Oz"]),
        (
            "who sold Kettle and Lamp",
            f"{OF_AN_ITEM.format('Kettle')} INTERSECT {OF_AN_ITEM.format('Lamp')}",
            ["Ana Roy"],
            ["Bo Li"],
        ),
        (
            "who never sold a Kettle",
            f"SELECT name FROM staff EXCEPT {OF_AN_ITEM.format('Kettle')}",
            ["Bo Li", "Di Fox"],
            ["Ana"],
        ),
        (
            "who sold most",
            f"SELECT s.name {ORDERS} GROUP BY s.id ORDER BY COUNT(*) DESC LIMIT 1",
            ["Ana Roy", "orders: 2"],
            ["Bo Li"],
        ),
        (
            "who sold again",
            "SELECT name FROM staff WHERE id IN (SELECT seller_id FROM orders GROUP BY seller_id HAVING COUNT(*) > 1)",
            ["Ana Roy"],
            ["Bo Li"],
        ),
        (
            "quantity by item",
            "SELECT item_name, SUM(quantity) FROM orders GROUP BY item_name",
            ["Lamp (total quantity: 6)"],
            [],
        ),
        (
            "pay of those who sold 1 or more",
            f"SELECT SUM(salary) {ORDERS} WHERE o.quantity >= 1",
            ["salary is 1400"],
            [],
        ),
        (
            "pay range in floor",
            "SELECT MIN(salary), MAX(salary) FROM staff WHERE team = 'floor'",
            ["lowest salary is 200", "highest salary is 900"],
            [],
        ),
        (
            "paid above average",
            "SELECT name FROM staff WHERE salary > (SELECT AVG(salary) FROM staff)",
            ["Ana Roy"],
            ["Bo"],
        ),
        (
            "paid more than Bo Oz",
            "SELECT name FROM staff WHERE salary > (SELECT salary FROM staff WHERE name = 'Bo Oz')",
            ["Ana Roy", "Bo Li"],
            ["Di"],
        ),
        ("teams of more than one", "SELECT team FROM staff GROUP BY team HAVING COUNT(*) > 1", ["Floor"], ["Stock"]),
        ("the youngest", "SELECT name, MIN(age) FROM staff", ["Bo Oz"], ["Ana"]),
        ("fragile orders", "SELECT COUNT(*) FROM orders WHERE tags = 'fragile'", ["There are 2 orders"], []),
        (
            "orders in the last 7 days",
            "SELECT COUNT(*) FROM orders WHERE date >= date('now', '-7 days')",
            ["There is 1 order"],
            [],
        ),
        ("who reports to Ana Roy", "SELECT name FROM staff WHERE boss = 'Ana Roy'", ["Bo Li", "Bo Oz"], ["Di Fox"]),
        (
            "who reports to Ana Roy",
            "SELECT e.name FROM staff e JOIN staff m ON e.boss = m.id WHERE m.name = 'Ana Roy'",
            ["Bo Li", "Bo Oz"],
            ["Di Fox"],
        ),
        (
            "value of Ana Roy's orders",
            "SELECT SUM(price * quantity) FROM orders JOIN items ON item_id = item WHERE seller_id = 'Ana Roy'",
            ["total quantity times price is 50"],
            [],
        ),
        ("orders of Bo Li", "SELECT COUNT(*) FROM orders WHERE seller_id = 'Bo Li'", ["There is 1 order"], []),
        ("sick leave of Di Fox", "SELECT sick_leave_balance FROM staff WHERE name = 'Di Fox'", ["is 8"], []),
    ],
)
def test_sql_is_answered_through_the_typed_query(shop, question, sql, held, not_held):
    evidence = Chat(shop).ask(question, sql)
    answer = evidence.text.partition("\nRead as: ")[0]
    assert evidence.outcome == "answered", evidence.text
    assert [words for words in held + not_held if words in answer] == held


@pytest.mark.parametrize(
    "sql",
    [
        "DROP TABLE staff",
        "SELECT name FROM staff; DELETE FROM staff",
        "SELECT * FROM read_csv('pack.yaml')",
        "SELECT salary - age FROM staff",
        "SELECT salary * age FROM staff",
        "SELECT team, salary FROM staff GROUP BY team ORDER BY MIN(salary)",
        "SELECT SUM(salary * name) FROM staff",
        "SELECT team FROM staff GROUP BY team HAVING SUM(salary * age) > 1",
        "SELECT name FROM staff WHERE team = (SELECT team FROM staff WHERE age > 1)",
        "SELECT name FROM staff WHERE salary > (SELECT AVG(salary) FROM staff t WHERE t.team = staff.team)",
        "SELECT name FROM staff WHERE id = :me OR age > 1",
        "SELECT name FROM staff WHERE age > 65",
        "SELECT name FROM staff WHERE team = 'Garden'",
        "SELECT name FROM",
    ],
)
def test_what_the_typed_query_cannot_say_or_nobody_asked_goes_back_once_and_is_not_answered(shop, sql):
    chat = Chat(shop)
    assert (chat.ask("who is it", sql).outcome, len(chat.given)) == ("unknown", 2)
    assert f"Wrong: {sql}\nError: " in chat.given[1]


def test_a_column_that_the_question_names_is_not_passed_over(shop):
    chat, by_age = Chat(shop), "SELECT age, COUNT(*) FROM staff GROUP BY age"
    assert chat.ask("how many staff in each team", by_age).outcome == "needs_input"
    assert "It leaves out team." in chat.given[1]


def test_a_denial_is_not_dropped(shop):
    on_the_floor = "SELECT COUNT(*) FROM staff WHERE team = 'Floor'"
    mended = on_the_floor.replace("=", "!=")
    assert Chat(shop).ask("how many staff aren't Floor", on_the_floor, mended).totals[0].value == 1


def test_a_product_needs_the_right_to_both_columns(shop):
    worth = "SELECT SUM(age * salary) FROM staff"
    assert Chat(shop, user("EMP3")).ask("age times salary in all", worth).outcome == "refused"


def test_a_mended_query_is_only_likely(shop):
    evidence = Chat(shop).ask("how many staff", "SELECT COUNT(hats) FROM staff", "SELECT COUNT(*) FROM staff")
    assert (evidence.totals[0].value, evidence.certainty) == (4, "likely")


def test_a_shared_name_and_an_unused_one_are_asked_back_with_choices(shop):
    chat = Chat(shop)
    assert chat.ask("salary of Bo?", "SELECT salary FROM staff WHERE name = 'Bo'").options == [
        "Bo Li (EMP2)",
        "Bo Oz (EMP3)",
    ]
    assert cells(chat.ask("2")) == {"EMP3": {"salary": 400}}
    asked = chat.alone("How many in Floor live in Leeds?", "SELECT COUNT(*) FROM staff WHERE team = 'Floor'")
    assert (asked.outcome, len(asked.options), "“Leeds”" in asked.text) == ("needs_input", 1, True)
    assert chat.ask("1").totals[0].value == 3


def test_one_s_own_rows_and_one_s_team(shop):
    chat = Chat(shop, user("EMP2"))
    assert "Di Fox" in chat.alone("who reports to me?", "SELECT name FROM staff WHERE boss = :me").text
    assert "500" in chat.alone("price of the Sofa?", "SELECT price FROM items WHERE name = 'Sofa'").text
    assert chat.alone("salary of Di Fox?", "SELECT salary FROM staff WHERE name = 'Di Fox'").outcome == "refused"
    sold = "SELECT quantity FROM orders JOIN staff ON seller_id = id WHERE boss = :me"
    assert chat.alone("what did my team sell", sold).outcome == "refused"
    manager = Chat(shop, Caller(subject="EMP1", role="staff"))
    assert manager.ask("what did my team sell", sold).totals[0].rows == [["ORD3", 4]]


@pytest.mark.slow
def test_the_bundled_model_writes_a_query_and_picks_a_field(shop):
    assert Chat(shop).ask("How many employees are in the Floor team?").totals[0].value == 3
    chat = Chat(shop, user("EMP2"))
    assert chat.alone("how many casual days have i got left").text.startswith("Your casual leave balance is 3.")
    assert chat.alone("can I carry forward my casual leave?") is None
