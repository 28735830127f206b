from playwright.sync_api import expect

FRONT_DOOR = "X -> M -> Y; X <-> Y"


def open_proof(editor, graph, query="P(Y | do(X))"):
    editor.open(graph, query).page.get_by_role("tab", name="Proof").click()
    return editor.page.locator("#panel-proof")


def test_stepping_through_the_front_door_proof(new_editor):
    editor = new_editor(permissions=["clipboard-read", "clipboard-write"])
    panel = open_proof(editor, FRONT_DOOR)
    expect(panel.locator("li")).to_have_count(7)
    assert editor.edges(".ghosted") == []
    selected = panel.locator("[aria-current=step]")
    for number, (by, words, cut) in enumerate(
        [
            ("probability", "Sum over the values of M", []),
            ("rule 2", "arrows out of X cut, no open path joins X to M.", ["X->M"]),
            ("rule 2", "into X and out of M cut, no open path joins M to Y, given X.", ["M->Y", "X<->Y"]),
            ("rule 3", "setting X makes no difference to Y", ["X->M", "X<->Y"]),
            ("probability", "Sum over the values of X", []),
            ("rule 2", "P(Y|do(M), X′) = P(Y|M, X′)", ["M->Y"]),
            ("rule 3", "P(X′|do(M)) = P(X′)", ["X->M"]),
        ],
        1,
    ):
        editor.press_button("Next step")
        expect(panel).to_contain_text(f"Step {number} of 7")
        expect(selected).to_have_attribute("data-by", by)
        expect(selected).to_contain_text(words)
        expect(selected).to_be_in_viewport(ratio=0.95)
        assert editor.edges(".ghosted") == cut
    editor.press_button("Copy the proof as LaTeX")
    expect(editor.page.locator("#toast")).to_have_text("Copied.")
    latex = editor.page.evaluate("navigator.clipboard.readText()")
    assert latex.count("&=") == 7 and r"(Y \perp\!\!\!\perp M \mid X)_{G_{\overline{X}\,\underline{M}}}" in latex
    editor.page.get_by_role("tab", name="Why").click()
    assert editor.edges(".ghosted") == []


def test_a_step_is_selected_by_mouse_or_keyboard_and_survives_a_shorter_proof(editor):
    panel = open_proof(editor, FRONT_DOOR)
    panel.locator("li").nth(1).click()
    expect(panel).to_contain_text("Step 2 of 7")
    editor.page.hover("#step-2")
    assert editor.names(".lit") == ["M", "X"]
    editor.page.focus("#step-7")
    editor.page.keyboard.press("Enter")
    expect(panel).to_contain_text("Step 7 of 7")
    editor.ask("P(M | do(X))")
    expect(panel).to_contain_text("Step 1 of 1")
    assert editor.edges(".ghosted") == ["X->M"]


def test_a_counterfactual_is_explained_in_stages(editor):
    panel = open_proof(editor, "A -> X -> M -> Y <- X; A -> Y", "P(Y[X=1, M[X=0]]=1)")
    expect(panel.locator("h3 b")).to_have_text(["Unnest", "Merge", "Factorise", "Identify"])
