import random

import pytest

from movenext.grammar import parse
from movenext.source.decode import decode
from movenext.source.diagnostics import SourceError


@pytest.fixture(autouse=True)
def unicode_system(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *[(name, "değer 😀") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")],
        *[("utf-8", words) for words in ("Nië Rüvô-Siçdâtâ", "┌──┬──┐ ░▒▓█ ✅❌" * 9, "ÀÉÎÕÜ àéîõü ÿŸ" * 9, "ğ")],
        ("cp1252", "café"),
        ("cp1252", "Größe “überprüft” – 5 €…"),
        ("cp1252", "Não foi possível carregar a configuração"),
        ("cp1254", "Veriler yüklenirken bir hata oluştu, değer geçersiz ışık İstanbul"),
        ("cp1253", "Αποτυχία φόρτωσης δεδομένων"),
        ("gb18030", "加载数据失败，请稍后重试"),
        ("cp1251", "Не удалось загрузить данные с сервера"),
        ("cp932", "データの読み込みに失敗しました"),
    ],
)
def test_text_is_read_as_it_was_saved(encoding, words):
    text = f'async Task Run()\r\n{{\r\n    Console.WriteLine("{words}");\r\n}}\r\n'
    assert decode(text.encode(encoding)) == (text, None if encoding.startswith("utf") else encoding)


@pytest.mark.parametrize(("code_page", "words"), [("cp1254", "değer"), ("cp1250", "Nie udało się, błąd połączenia")])
def test_a_few_accents_are_read_by_the_code_page_that_is_named_or_that_the_system_has(code_page, words, monkeypatch):
    text = f'Console.WriteLine("{words}");'
    assert decode(text.encode(code_page), code_page) == (text, None)
    monkeypatch.setattr("locale.getencoding", lambda: code_page)
    assert decode(text.encode(code_page)) == (text, code_page)


@pytest.mark.parametrize(
    "data", [random.Random(0).randbytes(5000), bytes(100), b"MZ\x90\0\3\0\0\0\4\0\0\0\xff\xff"], ids=range(3)
)
def test_binary_data_is_refused(data):
    with pytest.raises(SourceError, match="binary"):
        parse(decode(data)[0])
