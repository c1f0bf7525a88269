"""HomeBank's file, and the table that goes into it."""

import csv
import random
from dataclasses import astuple, dataclass
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

# Some names begin with others, so that a suggestion taken by mistake shows in the file.
PAYEES = ("Corner Shop", "Corner Shop Online", "City Power", "Harbour Lettings", "Café Müller")
CATEGORIES = ("Rent", "Rental car", "Food", "Food for pets", "Electricity")
_NEW_PAYEES = ("Corner", "Smith & Sons")
_MEMOS = ("Weekly", "Weekly order", "Invoice 2041, second part", "Paid late")


@dataclass(frozen=True)
class Transaction:
    day: date
    amount: Decimal
    payee: str
    category: str
    memo: str


def transactions(count: int) -> list[Transaction]:
    chance, payees = random.Random(1), (*_NEW_PAYEES, *PAYEES)
    return [
        Transaction(
            date(2025, 1, 3) + timedelta(days=7 * number + chance.randrange(6)),
            Decimal(-chance.randrange(100, 150_000)).scaleb(-2),
            payees[(number + 1) % len(payees)],
            CATEGORIES[2 * number % len(CATEGORIES)],
            chance.choice(_MEMOS),
        )
        for number in range(count)
    ]


def write_table(path: Path, rows: list[Transaction]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Date", "Amount", "Payee", "Category", "Memo"), *map(astuple, rows)])


def write_books(path: Path) -> None:
    root = ElementTree.Element("homebank", v="1.4", d="050602")
    ElementTree.SubElement(root, "properties", title="Household", curr="1")
    dollar = {"iso": "USD", "name": "US Dollar", "symb": "$", "syprf": "1", "dchar": ".", "gchar": ",", "frac": "2"}
    ElementTree.SubElement(root, "cur", dollar, key="1")
    ElementTree.SubElement(root, "account", key="1", pos="1", type="1", curr="1", name="Checking", initial="90000")
    for tag, names in (("pay", PAYEES), ("cat", CATEGORIES)):
        for key, name in enumerate(names, 1):
            ElementTree.SubElement(root, tag, key=str(key), name=name)
    path.write_text('<?xml version="1.0"?>\n' + ElementTree.tostring(root, encoding="unicode"), encoding="utf-8")


def read_books(path: Path) -> list[Transaction]:
    root = ElementTree.parse(path).getroot()
    names = {(one.tag, one.get("key")): one.get("name", "") for one in root}
    return [
        Transaction(
            date.fromordinal(int(one.attrib["date"])),
            round(Decimal(one.attrib["amount"]), 2),
            names.get(("pay", one.get("payee")), ""),
            names.get(("cat", one.get("category")), ""),
            one.get("wording", ""),
        )
        for one in root.iter("ope")
    ]
