"""A small shop's desk with every tool, and the steps that a person takes on its pages."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

ORDERS = "order,buyer,status,price\nORD001,ana,Packed,7311\nORD002,ben,Shipped,9257\nORD003,ben,Packed,64\n"
RETURNS = "Goods may be returned within 30 days of delivery."
FILES = {
    "pack.yaml": """
id: shop
title: Kite shop <i>desk</i>
examples: ["Within how many days may goods be returned?", "What are the top 2 products by size?"]
tickets: {confidential_staff: [hana]}
records: {id: order, owner: buyer, id_pattern: 'ORD\\d+', names: [order]}
rules: {folder: policies}
boundaries: [{name: gas, reply: Leave the shop., when: [smell gas], urgent: true, call: 0800 111 999}]
market:
  {file: sales.csv, segments: [kind], levels: [product], player: seller,
   periods: {2021: y2021, 2022: y2022, 2023: y2023}}
governance: {requests_per_minute: 100000}
""",
    "records.csv": ORDERS,
    "sales.csv": """kind,product,seller,y2021,y2022,y2023
Toys,Kites,A,500,700,950
Toys,Yoyos,A,90,80,70
Toys,Yoyos,B,90,80,70
Toys,Yoyos,C,90,80,70
Music,Drums,A,100,105,110
Music,Drums,B,40,42,45
Music,Drums + Sticks,B,5,5,5
""",
    "policies/trade.yaml": """
id: trade_discount
title: Trade discount
rule:
  all:
    - {id: T1, text: Aged 18 or over, fact: age, at_least: 18}
    - not: {id: T2, text: Owes a debt or a fine, fact: dues, has_any: [debt, fine]}
""",
    "docs/returns.md": f"# Returns\n\n## Time limit\n\n{RETURNS}\n\n## Refunds\n\nRefunds go back to the card used.",
    "docs/hours.md": "# Opening hours\n\nThe shop opens at 9 am and closes at 6 pm, Monday to Saturday.",
}


def ask(page, question):
    """The reply to it."""
    replies = page.get_by_role("article")
    page.get_by_role("textbox", name="Your question").fill(question)
    place = replies.count()
    page.keyboard.press("Enter")
    expect(replies).to_have_count(place + 1)
    return replies.nth(place)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def submit(page, name):
    """Sends the open dialog's form, and waits until it is accepted."""
    press(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def open_view(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page.locator("main:not([aria-busy]) h1")).to_have_text(name)


def file_of(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def assert_usable(page):
    """No fault that axe can find, and nothing that runs off the screen."""
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
