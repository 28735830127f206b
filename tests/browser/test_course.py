"""The guided course, from the student's side."""

from playwright.sync_api import expect

# A new worker imports pandas first, which is slow on a busy machine.
PATIENT = {"timeout": 60_000}


def begin(editor, name, title):
    editor.page.goto(f"{editor.address}#lesson={name}")
    return at(editor, title)


def at(editor, title):
    expect(editor.page.locator("#lesson-title")).to_have_text(title)
    return editor.settled().page


def expect_done(page):
    expect(page.locator("#lesson")).to_have_attribute("data-state", "done")


def expect_nudge(page, words):
    expect(page.locator("#lesson-feedback .nudge")).to_contain_text(words)
    expect(page.locator("#lesson")).to_have_attribute("data-state", "open")


def onward(editor, title):
    expect_done(editor.page)
    editor.page.click("#lesson-next")
    at(editor, title)


def skip_to(editor, number, title):
    editor.page.click(f"#lesson-step-{number}")
    at(editor, title)


def test_a_lesson_is_finished_with_wrong_moves_on_the_way(editor):
    page = editor.open("Mine -> Own", "P(Own | do(Mine))").page
    editor.press_button("Learn")
    page.click("#lesson-cards [data-lesson=seeing-and-doing]")
    at(editor, "An arrow is a claim")
    expect(page.locator("#learn")).to_be_hidden()

    editor.arrow("Recovery", "Drug")
    expect_nudge(page, "The right pair")
    page.keyboard.press("Control+z")
    expect(page.locator("#lesson-feedback")).to_be_empty()
    editor.add("Diet", 420, 520)
    page.go_back()
    editor.expect("identifiable", "P(Own | Mine)")
    expect(page.locator("#lesson")).to_be_hidden()
    for come_back in (page.go_forward, page.reload):
        come_back()
        expect(page.locator("#lesson")).to_be_visible()
        expect_nudge(page, "no use for Diet")
        assert "Diet" in editor.names()
    editor.key_on("Diet", "Delete")
    editor.arrow("Drug", "Recovery")
    onward(editor, "Who gets the drug?")

    editor.key_on("Age", "Delete")
    expect_nudge(page, "needs Age")
    editor.press_button("Reset this step")
    expect(page.locator("#lesson-feedback")).to_be_empty()
    editor.press_button("Hint")
    expect(page.locator("#lesson-feedback")).to_contain_text("from cause to effect")
    editor.arrow("Age", "Drug")
    editor.expect("identifiable", "sum[Age](P(Recovery | Drug, Age) * P(Age))")
    onward(editor, "Use the formula")

    editor.press_button("58%")
    expect_nudge(page, "among those seen to take it")
    editor.press_button("70%")
    onward(editor, "Ask about seeing")
    editor.ask("P(Recovery | Drug)")
    onward(editor, "Run a trial")
    page.mouse.click(*editor.middle("Age->Drug"))
    page.keyboard.press("Delete")
    onward(editor, "A missing column")

    editor.press_button("Leave the lesson")
    editor.expect("identifiable", "P(Own | Mine)")
    assert "#" not in page.url
    assert "Recovery" not in page.evaluate("JSON.stringify({...localStorage})")
    editor.press_button("Learn")
    expect(page.locator("#lesson-cards .finished b")).to_have_text("1. Seeing and doing")


def test_a_lesson_notices_the_proof_and_survives_a_reload(editor):
    page = begin(editor, "three-rules", "Rule 1: ignore an observation")
    editor.key_on("Rain", "g")
    onward(editor, "Rule 2: swap doing for seeing")
    page.reload()
    at(editor, "Rule 2: swap doing for seeing")
    page.click("#tab-proof")
    page.click("#step-1")
    expect_nudge(page, "That step drops Rain")
    page.click("#step-2")
    onward(editor, "Rule 3: ignore an action")

    editor.press_button("Show me")
    editor.expect("identifiable", "P(Rain)")
    expect_done(page)
    editor.press_button("Back")
    expect(page.locator("#step-2")).to_have_attribute("aria-expanded", "true")
    editor.press_button("New")
    expect(page.locator("#lesson")).to_be_hidden()


def test_paths_and_worlds_are_chosen_as_the_hints_say(editor):
    page = begin(editor, "kite", "One path at a time")
    editor.press_button("Along paths")
    page.click("#pick-paths")
    editor.press_button("Direct only")
    expect_done(page)
    page.keyboard.press("Escape")
    onward(editor, "Fly the kite")
    page.mouse.click(*editor.middle("Degree->Pay"))
    editor.expect("blocked")
    expect_done(page)
    skip_to(editor, 4, "Keep the story straight")
    page.mouse.click(*editor.middle("Degree->Pay"))
    page.click("#selection [data-action=delete]")
    expect_done(page)

    begin(editor, "counterfactuals", "Another world")
    skip_to(editor, 4, "How the graph is built")
    editor.press_button("Parallel worlds")
    onward(editor, "Merge what must agree")
    expect(page.locator("#worlds-caption")).to_contain_text("Parallel worlds")
    page.click("#next-merge")
    expect(page.locator("#worlds-caption")).to_contain_text("Merge Age")
    expect_done(page)


def test_the_last_lesson_goes_on_beside_the_review(editor):
    page = begin(editor, "fairness-review", "A gap")
    page.click("#tab-data")
    editor.press_button("Fairness review")
    onward(editor, "The direct part")
    expect(page.locator("#findings:not([aria-busy]) [data-finding=direct]")).to_contain_text("0.071", **PATIENT)
    expect(page.locator("#lesson")).to_be_in_viewport(ratio=1)
    page.keyboard.press("p")
    for part in ("#lesson", "#canvas", "#review", "#present-bar"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator("#canvas").bounding_box()["height"] > 250
    page.keyboard.press("p")
    page.click("#measure-indirect")
    expect_nudge(page, "the direct arrow alone")
    page.click("#measure-direct")
    expect_done(page)

    skip_to(editor, 4, "A judgement, not a calculation")
    page.click("#more-choices")
    page.get_by_role("group", name="Resolving variables").get_by_label("department").check()
    expect(page.locator("#findings:not([aria-busy]) [data-finding=unresolved]")).to_contain_text("0.071", **PATIENT)
    page.click("#measure-unresolved")
    onward(editor, "Doubt the graph")
    editor.arc("department", "admitted")
    expect_done(page)
    editor.press_button("Leave the lesson")
    expect(page.locator("#review")).to_be_hidden()


def test_a_link_to_no_lesson_says_so(editor):
    editor.page.goto(f"{editor.address}#lesson=nonesuch")
    expect(editor.page.locator("#notices")).to_contain_text("no lesson called “nonesuch”")
    editor.expect("identifiable")


def test_a_question_is_answered_by_keyboard_alone(editor):
    page = begin(editor, "tian", "Hidden causes on both sides")
    page.locator("#lesson-next").press("Enter")
    expect(page.locator("#lesson-title")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_nudge(page, "Only arcs make districts")
    for key in ("Shift+Tab", "Enter"):
        page.keyboard.press(key)
    expect_done(page)
    expect(page.locator("#lesson-option-1")).to_be_focused()
    page.keyboard.press("c")
    page.keyboard.press("w")
    expect(page.locator("#lesson-next")).to_be_focused()


def test_on_a_phone_the_reason_comes_into_view(new_editor):
    editor = new_editor(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    page = begin(editor, "tian", "Hidden causes on both sides")
    page.tap("#lesson-next")
    page.tap("#lesson-option-2")
    expect(page.locator("#lesson-feedback .nudge")).to_be_in_viewport(ratio=1)
    expect(page.locator("#lesson-head")).to_contain_text("step 2 of 5", use_inner_text=True)
