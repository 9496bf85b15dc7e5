from playwright.sync_api import expect

from tests.support.browsing import PASSWORD, follow, press

SET_PASSWORD = f"""
from quizsite.accounts.models import User
user = User.objects.get(username="demo-instructor")
user.set_password({PASSWORD!r})
user.save()
"""


def test_weighting_and_excusing_on_a_phone(site, new_page):
    site.run("demo", "--students", 0)
    site.run("shell", "-c", SET_PASSWORD)
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(site.start().url)
    page.get_by_label("User name").fill("demo-instructor")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.get_by_role("link", name="Simulated term").click()
    follow(page, "Scores")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    follow(page, "Weights and letters")
    page.get_by_label("Weight", exact=True).first.fill("0")
    press(page, "Save categories")
    expect(page.locator("main")).to_contain_text("The weights add up to 60")
    follow(page, "Falling behind")
    follow(page, "Simulated student 17")
    exam = page.get_by_role("row").filter(has_text="Exam 2")
    exam.get_by_role("button", name="Excuse").click()
    expect(exam).to_contain_text("Excused by demo-instructor")
    score = page.get_by_role("row").filter(has_text="Exam 1").get_by_role("link").last
    earned, possible = map(float, score.inner_text().split("/"))
    expect(page.locator(".score")).to_contain_text(f"{100 * earned / possible:.2f}%")
    score.click()
    assert "/attempts/" in page.url
