import pytest

import movenext

CODE = 'void Load() { }\nvoid Save() => Console.Write("saved");'


@pytest.mark.parametrize(
    "text",
    [
        f"using System;\n// host: blazor\n{CODE}",
        f"// Host: Blazor\n{CODE}",
        f"{CODE}\n// HOST: blazor",
        f"Why?\n```csharp\nusing System;\n// host: blazor\n{CODE}\n```",
        f"// host: blazor\nWhy?\n```csharp\n{CODE}\n```",
        f"> // host: blazor\r\n> {CODE.splitlines()[0]}",
    ],
)
def test_a_comment_sets_an_option_wherever_it_stands(text):
    assert movenext.run(text).host == "blazor"


def test_a_comment_in_capitals_picks_the_entry():
    assert movenext.run(f"// Entry: Save\n{CODE}").stdout == "saved"


@pytest.mark.parametrize(
    "text",
    [
        f"// Host: our build server\n// Entry: see below\n// Schedule: daily\n// Assume: it is not null\n{CODE}",
        f"{CODE}\n// host: the name to connect to",
        'var text = """\n// host: blazor\n""";',
    ],
)
def test_a_remark_that_only_looks_like_one_sets_nothing(text):
    result = movenext.run(text)
    assert (result.host, result.outcome) == ("console", "completed")


def test_a_misspelled_value_below_a_using_is_an_error():
    with pytest.raises(movenext.SourceError, match="2:10: there is no host named 'iu'"):
        movenext.run(f"using System;\n// host: iu\n{CODE}")
