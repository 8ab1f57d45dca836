import pytest

from core.wording import shortened


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Too\ndark", "Too dark"),
        ("Make the logo much bigger", "Make the logo…"),
        ("F1 ロゴをもう少し大きくして、空を明るくしてください", "F1 ロゴをもう少し大きくして…"),
        ("", ""),
    ],
)
def test_a_text_is_cut_between_words_unless_it_has_no_spaces(text, shown):
    assert shortened(text, 16) == shown
