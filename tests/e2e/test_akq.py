from playwright.sync_api import expect


def test_walking_the_tree_and_locking_a_decision(app):
    assert app.open("akq") == "done"
    expect(app.headline).to_contain_text("OOP wins 0.50 and IP wins 1.50")
    assert app.rows("strategy") == [["A", "100%", "0%", "100%"], ["Q", "0%", "50%", "50%"]]

    app.block("actions").get_by_role("button", name="Bet 2").click()
    expect(app.block("actions")).to_contain_text("OOP to act")
    assert app.rows("strategy") == [["K", "33.3%", "50.0%", "50.0%"]]

    app.block("lock-1").get_by_role("slider").fill("0.25")
    expect(app.field("lock")).to_have_value("check/bet allin:K:call=0.25")
    expect(app.block("what-if")).to_contain_text("earns 1.75 instead of 1.50")
    expect(app.block("frequency-chart")).to_contain_text("How often OOP calls with K")
    assert app.rows("strategy") == [["K, locked", "50%", "75%", "25%"]]

    app.press("Go to the counter")
    expect(app.block("actions")).to_contain_text("IP to act")
    assert app.rows("strategy")[1] == ["Q", "0%", "0%", "100%"]

    # The lock outlives the sizes' amounts, and where it cannot, it is one tap to drop.
    assert app.fill(pot="4", stack="4") == "done"
    expect(app.block("what-if")).to_contain_text("earns 3.50 instead of 3.00")
    assert app.fill(ip_bets="25%") == "error"
    app.box("lock").get_by_role("button", name="Unlock everything").click()
    expect(app.field("lock")).to_have_value("")
    assert app.fill(pot="2", stack="2", ip_bets="") == "done"
    expect(app.headline).to_contain_text("OOP wins 0.50")
    app.block("trail").get_by_role("button", name="Start").click()
    expect(app.block("actions")).to_contain_text("OOP to act")

    app.press("Three streets")
    expect(app.results).to_contain_text("20% × 1.5 × 1.5 × 1.5 = 67.5%")
    app.press("2 streets")
    expect(app.block("actions")).to_contain_text("Street 1 of 2")

    app.press("Bluffing on the bubble")
    expect(app.block("chips")).to_contain_text("IP bets 20 with 50% of their hands, not 30%")
