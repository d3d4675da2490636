"""A newcomer's first minutes, in real JupyterLab and Chromium."""

import sys

import nbformat
from playwright.sync_api import expect

from tests.browser.jupyter import run_all, serving
from tests.course import read, tagged


def assert_slider_moves(page):
    slider = page.locator(".slider").first
    slider.locator("input").click()  # the middle, which is where it starts
    expect(slider.locator("b")).to_have_text("15")
    before = slider.locator("img").screenshot()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    expect(slider.locator("b")).to_have_text("16")
    expect(slider.locator("p")).to_contain_text("Cancers missed: 77.")
    assert slider.locator("img").screenshot() != before


def test_start_opens_lesson_00_and_its_slider_moves_before_and_after_a_run(browser, tmp_path):
    with serving([sys.executable, "-m", "classroom", "start", "mine"], tmp_path) as address:
        assert "00_start_here.ipynb?token=" in address
        page = browser.new_page(viewport={"width": 1280, "height": 5000})
        page.goto(address)
        assert_slider_moves(page)

        page.get_by_text("share = ...").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("share = 357 / 569")
        run_all(page)
        expect(page.get_by_text("Not yet. That is the share of benign tumors.")).to_be_visible()
        assert_slider_moves(page)

        with page.expect_response(
            lambda response: response.request.method == "PUT" and "/contents/" in response.url
        ):
            page.keyboard.press("ControlOrMeta+s")
        page.close()
    saved = nbformat.read(tmp_path / "mine/notebooks/00_start_here.ipynb", 4)
    assert "share = 357 / 569" in [cell.source for cell in saved.cells]


def test_lesson_14_stops_with_the_profile_and_its_questions_in_view(browser, tmp_path):
    with serving([sys.executable, "-m", "classroom", "start", "mine"], tmp_path) as address:
        (settings,) = tagged(lesson := read("14"), "settings")
        settings.source += '\nFILE, TARGET, POSITIVE = "../data/respiratory.csv", "outcome", 1'
        nbformat.write(lesson, tmp_path / "mine/notebooks/14_your_own_data.ipynb")
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(address.replace("00_start_here", "14_your_own_data"))
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=90_000)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(page.get_by_text("The run stops here")).to_be_in_viewport(timeout=90_000)
        expect(page.get_by_role("cell", name="1 (248)")).to_be_in_viewport()
        page.close()
