import pytest

from extraction.text.language import is_english
from extraction.text.tokens import tokenise

FOREIGN = [
    "La fotosíntesis es el proceso por el que las plantas producen su alimento.",
    "La photosynthèse est le processus par lequel les plantes produisent de l'énergie.",
    "De vrouwenbeweging online: een onderzoek naar het gebruik van internet in Nederland.",
    "Die Zelle ist die kleinste Einheit des Lebens und wird von einer Membran umgeben.",
    "Yhteyttämisessä kasvit käyttävät auringon säteilyä ja tuottavat sokeria sekä happea.",
    "光合作用把光能转化为化学能。叶绿体是光合作用的场所。",
    "使用 Python 和 Django 可以快速开发网站，并且把数据保存在数据库里面。",
    "Фотосинтез идёт в листьях.",
]
ENGLISH = [
    "Photosynthesis",
    "El Niño",
    "Schrödinger equation",
    "Copper wire. Glass lens. Rubber seal.",
    "Quasilinear PDEs; eigenfunctions; Sturm-Liouville; wavelets; preconditioners; multigrid",
    "van der Waals, J. D., de la Peña, L. and von Neumann, J. Gödel, Escher, Bach. Springer, 1979.",
    "L1 L2 3.14 2.72 α β γ x y dx dy",
    "Tzu wrote 孫子兵法, which is known as The Art of War.",
    "",
]


@pytest.mark.parametrize("declared", ["", "en", "es"])
@pytest.mark.parametrize("text", FOREIGN)
def test_other_languages_are_found_whatever_is_declared(text, declared):
    assert not is_english(tokenise(text), declared)


@pytest.mark.parametrize("declared", ["", "en-GB", "und"])
@pytest.mark.parametrize("text", ENGLISH)
def test_jargon_lists_and_names_stay_english(text, declared):
    assert is_english(tokenise(text), declared)


def test_the_declaration_only_settles_what_the_words_cannot():
    assert is_english(tokenise("Tides follow the lunar cycle."), "de")
    assert not is_english(tokenise("Introduction"), "fr-CA")
    assert not is_english(tokenise("Programación Dinámica"))


def test_reading_lists_and_tables_of_real_courses_are_english(shared_data, read):
    objects, _ = read(shared_data / "courses/test/mit-ocw")
    pages = [page for found in objects.values() for page in found.pages]
    assert [page.id for page in pages if not is_english(tokenise(page.document.prose))] == []
