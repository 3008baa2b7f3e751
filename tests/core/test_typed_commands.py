import pytest

from autograder.core.commands import in_cell, in_terminal


@pytest.mark.parametrize(
    ("words", "terminal", "cell"),
    [
        (["hint", "m.f1"], "hint m.f1", 'hint("m.f1")'),
        (["try", "m", "At noon?"], 'try m "At noon?"', 'try_on("m", "At noon?")'),
        (
            ["try", "m", "Age=2.5", "zip=007", "class=a"],
            "try m Age=2.5 zip=007 class=a",
            'try_on("m", "class=a", Age=2.5, zip="007")',
        ),
    ],
)
def test_a_command_is_written_for_its_place(words, terminal, cell):
    assert (in_terminal(*words), in_cell(*words)) == (f"autograder {terminal}", cell)
