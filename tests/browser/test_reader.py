import re

from playwright.sync_api import expect

from viewer.services.analysis.pipeline import work_until_done
from viewer.views.site import write_site

# What a reader sees of the text and the table, to compare the script's work with the server's.
SEEN = """() => ({
  lanes: [...document.querySelectorAll("#lesson u:not(.off)")]
    .map((u) => [u.dataset.pick, u.className.match(/slot-\\d+/)[0]].join()).sort(),
  misses: [...document.querySelectorAll("mark.missed")].map((mark) => mark.textContent),
  rows: [...document.querySelectorAll(".picks tr:not([hidden])")].map((tr) => tr.innerText).sort(),
  concepts: [...document.querySelectorAll(".concepts li:not([hidden])")]
    .map((li) => li.dataset.concept),
  scores: document.querySelector(".document-scores").innerText,
})"""


def open_lesson(page, collection, path="tea/1-stamps.html", query=""):
    page.goto(f"/documents/{collection.documents.get(path=path).pk}/{query}")


def seen(page):
    view = page.evaluate(SEEN)
    return view | {"lanes": sorted(set(view["lanes"]))}


def test_controls_give_what_the_server_gives_for_the_same_address(page, new_page, collection):
    open_lesson(page, collection)
    plain = new_page(java_script_enabled=False)
    changes = [
        lambda: page.get_by_label("TextRank").uncheck(),
        lambda: page.get_by_label("WikiRank").check(),
        lambda: page.get_by_label("5", exact=True).check(),
        lambda: page.get_by_label("Compare with gold").select_option("wikify"),
    ]
    for change in changes:
        before = seen(page)
        change()
        expect(page.locator(".htmx-request")).to_have_count(0)
        plain.goto(page.url)
        assert seen(page) == seen(plain) != before

    page.get_by_role("link", name="Next").click()
    expect(page.get_by_label("Compare with gold")).to_have_value("wikify")
    expect(page.get_by_text("False alarm")).to_be_visible()


def test_stepping_hovering_and_explanations(page, collection):
    open_lesson(page, collection)
    inspector, row = (
        page.locator("#inspector"),
        page.locator(".picks").get_by_text("Stamp Act", exact=True),
    )
    expect(page.locator(".concepts .reasons").first).to_contain_text("Stamp Act")
    row.focus()
    for key, place in [("Enter", 1), ("Enter", 2), ("n", 3), ("n", 1), ("p", 3)]:
        page.keyboard.press(key)
        expect(inspector).to_contain_text(f"{place} of 3")
        assert "".join(page.locator(".current").all_text_contents()) == "Stamp Act"
    expect(inspector).to_contain_text(re.compile(r"of [\d,]+ Wikipedia articles"))
    page.keyboard.press("Escape")
    expect(inspector).to_be_hidden()

    page.locator("#lesson mark").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(
        re.compile(r"Wikify!, rank \d+ · Wikipedia")
    )
    page.locator(".explanations summary", has_text="TextRank").first.click()
    expect(page.get_by_role("img", name="The word graph")).to_be_visible()


def test_stepping_goes_on_into_other_parts(page, make_collection):
    filler = f"<p>{'It is what it is, and so it was, and so it will be. ' * 90}</p>" * 10
    parts = {
        "subjects": ["moraine"],
        "long.html": f"<p>A moraine.</p>{filler}<p>More moraines.</p>",
    }
    open_lesson(page, make_collection({"ice": parts}, methods=["textrank"]), "ice/long.html")
    page.locator(".subjects tr").click()
    for button, place in [("Next", 2), ("Next", 1), ("Previous", 2)]:
        page.get_by_label(f"{button} occurrence").click()
        expect(page.locator("#inspector")).to_contain_text(f"{place} of 2")
        expect(page.locator(".current")).to_be_in_viewport()


def test_everything_can_be_reached_without_javascript(new_page, collection):
    page = new_page(java_script_enabled=False)
    page.goto(f"/collections/{collection.pk}/")
    page.get_by_label("Search").fill("boycotts")
    page.get_by_role("button", name="Apply").click()
    page.locator(".listing tbody th > a").click()
    expect(page.locator(".sought")).to_have_text("boycott")
    page.get_by_label("Compare with gold").select_option("textrank")
    page.get_by_role("button", name="Apply").first.click()
    expect(page.get_by_text("False alarm")).to_be_visible()
    page.locator(".explanations summary", has_text="TextRank").first.click()
    page.get_by_role("link", name="Show the reasons and errors of TextRank").click()
    expect(page.get_by_role("img", name="The word graph")).to_be_visible()


def test_progress_is_live_and_search_filters_as_one_types(page, make_collection, course):
    collection = make_collection(course, methods=["textrank"], extract=False)
    page.goto(f"/collections/{collection.pk}/")
    expect(page.get_by_text("0 of 6 documents")).to_be_visible()
    work_until_done()
    expect(page.get_by_role("cell", name="magma chamber")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    page.get_by_label("Search").fill("ireland")
    expect(page.locator(".listing tbody th > a")).to_have_text(["Basalt"])
    expect(page).to_have_url(re.compile("q=ireland"))


def test_the_static_site_works_from_disk(page, new_page, collection, tmp_path):
    write_site(collection, tmp_path / "site")
    page.goto((tmp_path / "site/index.html").as_uri())
    page.get_by_role("link", name="Summary").click()
    expect(page.locator("table").first).to_contain_text("TextRank")
    page.get_by_role("link", name="Documents").first.click()
    page.get_by_role("link", name="The Stamp Act").click()
    page.get_by_label("5", exact=True).check()
    page.get_by_label("Wikify!").uncheck()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The Tea Act")

    served = new_page()
    open_lesson(served, collection, "tea/2-tea.html", "?" + page.url.partition("?")[2])
    expect(served.get_by_label("Wikify!")).not_to_be_checked()
    assert seen(page) == seen(served)
    page.get_by_label("Wikify!").check()
    page.locator(".picks").get_by_text("Boston Tea Party", exact=True).click()
    expect(page.locator("#inspector")).to_contain_text("Wikipedia articles")
