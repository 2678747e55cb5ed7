"""Finding English in what should be another language."""

import re
from functools import cache
from html import unescape

from bayesnb.editions import catalogues, lessons_in, packaged_lessons
from bayesnb.languages.catalogue import read

NOT_PROSE = r"(?s)```.*?```|`.*?`|\$.*?\$|\{.*?\}|\]\(.*?\)|<(pre|code|math)\b.*?</\1>|<[^<>]*>"
BOOK_TITLES = r"(?<!\*)\*[A-Z][^*]*\*(?!\*)"


def words_in(text):
    return set(re.findall(r"\b[^\W\d_]{2,}\b", unescape(re.sub(NOT_PROSE, " ", text))))


@cache
def only_english(language):
    """The words of the course that no translation uses."""
    files = catalogues(packaged_lessons(), language, lessons_in(packaged_lessons()))
    messages = [message for file in files for message in read(file) if message.id]
    english = set().union(*(words_in(re.sub(BOOK_TITLES, "", m.id)) for m in messages))
    return english.difference(*(words_in(re.sub(BOOK_TITLES, "", m.string)) for m in messages))


def english_in(text, language="es"):
    return words_in(text) & only_english(language)
