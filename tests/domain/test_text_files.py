import pytest

from desktop_agent.domain.text_files import decode_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("Name\nZoë Weiß\n", one) for one in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        ("item,price\nTea,5 €\n", "cp1252"),
        ("name;town\nZdeněk Křížek;Třebíč\nLucie Šťastná;Přerov\n", "cp1250"),
        ("name,town\nМария Смирнова,Казань\n", "cp1251"),
        ("name,town\nשרה לוי,חיפה\n", "cp1255"),
        ("name,town\nGünther Schröder,München\n", "cp850"),
        ("name,town\n山田太郎,東京都\n", "cp932"),
        ("+AGE- ~{ab~}", "ascii"),
        ("", "ascii"),
        pytest.param("plain words " * 30_000 + "café", "utf-8", id="late"),
    ],
)
def test_text_comes_back_as_it_was_written(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_a_picture_is_no_text():
    with pytest.raises(UnicodeError):
        decode_text(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
