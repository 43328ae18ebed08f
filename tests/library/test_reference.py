from scripts.library_reference import PAGE, reference


def test_the_reference_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python scripts/library_reference.py"
