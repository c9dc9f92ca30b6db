"""Uses the pages of the working folder as a reader would. page_test.sh makes them."""
# Selenium has few annotations.
# mypy: allow-untyped-calls
import os
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

ODD = "specs/a&b #1 100%+é.mmd"
REFUSED = "specs/<img src=x>.tcsp"


class Page(unittest.TestCase):
    browser: webdriver.Chrome

    @classmethod
    def setUpClass(cls) -> None:
        options = webdriver.ChromeOptions()
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", *(["no-sandbox"] if os.geteuid() == 0 else [])):
            options.add_argument("--" + flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def visit(self, name: str, fragment: str = "", width: int = 1280) -> None:
        self.browser.get("about:blank")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get(Path(name).resolve().as_uri() + fragment)

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def click(self, text: str, within: str = "rows") -> None:
        self.browser.find_element(By.XPATH, f"//*[@id='{within}']//*[self::a or self::button][.='{text}']").click()

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)"
        return list(self.browser.execute_script(script, selector))

    def is_on_screen(self, selector: str) -> bool:
        return bool(self.browser.execute_script(
            "const box = document.querySelector(arguments[0]).getBoundingClientRect();"
            "return box.top > -1 && box.bottom < innerHeight + 1 && box.left >= 0 && box.right <= innerWidth",
            selector))

    def view(self) -> tuple[list[str], str, list[str], list[str]]:
        return (self.texts(".open .name"), self.find("#search").get_attribute("value"), self.texts("th[aria-sort]"),
                self.texts("td.name"))

    def test_verified_verdicts_have_marks_and_filters_and_a_rejection_comes_first(self) -> None:
        self.visit("verified.html")
        self.assertEqual(self.texts("header .alarm"), ["Error: specs/late.mmd: a bad step"])
        for wanted, count in (("verified", 1), ("not verified", 2), ("rejected", 1)):
            Select(self.find("#filter")).select_by_visible_text(wanted)
            self.assertEqual([mark.lower() for mark in self.texts("td.verdict small")], [wanted] * count)
        self.visit("small.html", "#show=verified")
        self.assertEqual(len(self.texts("td.name")), 5)
        self.assertFalse({"verified", "not verified", "rejected"} & set(self.texts("#filter option")))

    def test_it_opens_with_its_run_what_changed_and_the_smallest_margins(self) -> None:
        self.visit("small.html")
        self.assertRegex(self.browser.title, r"^tuesday, \d{4}-\d\d-\d\d \d\d:\d\d UTC")
        self.assertRegex(self.find("header").text, r"tuesday\nStarted \d{4}-")
        for words in ("Since monday", "specs/late.mmd: worse: holds → fails", "margin 19s → 7s",
                      "specs/gone.mmd: worse: ask to answer must be in [0,32s]"):
            self.assertIn(words, self.find("#changes").text)
        self.assertEqual(self.texts("#margins strong"), ["2s", "7s", "30s"])
        self.assertTrue(self.is_on_screen("#changes li") and self.is_on_screen("#margins li"))

    def test_the_address_keeps_the_view_through_back_and_reload(self) -> None:
        self.visit("small.html")
        views = [self.view()]
        for act in (lambda: self.find("#search").send_keys("MET answer"), lambda: self.find("th.margin").click(),
                    lambda: self.click(ODD), lambda: self.click("specs/call.mmd")):
            act()
            self.assertNotIn(self.view(), views)
            views.append(self.view())
            self.browser.refresh()
            self.assertEqual(self.view(), views[-1])
        self.assertEqual(views[3][:3], ([ODD], "MET answer", ["Margin"]))
        self.assertEqual(self.texts("td.margin"), ["-8s", "2s", "7s", "30s"])
        for view in reversed(views[:-1]):
            self.browser.back()
            self.assertEqual(self.view(), view)
        self.browser.forward()
        self.assertEqual(self.view(), views[1])

    def test_a_problem_stays_open_through_a_search_and_a_sort(self) -> None:
        self.visit("small.html", "#open=specs/call.mmd")
        self.find("#search").send_keys("mmd")
        self.find("th.name").click()
        self.browser.refresh()
        self.assertEqual(self.view()[:3], (["specs/call.mmd"], "mmd", ["Problem"]))

    def test_a_wrong_address_still_shows_the_table(self) -> None:
        self.visit("small.html", "#open=%3Cb%3Enone%FF&sort=constructor&show=x&page=99")
        self.assertEqual(len(self.texts("td.name")), 5)
        self.assertIn("no problem named <b>none", self.find("#absent").text)

    def test_a_link_leads_to_its_problem_past_the_search(self) -> None:
        self.visit("small.html", "#search=late")
        self.click("specs/call.mmd", "changes")
        self.assertEqual(self.view()[:2], (["specs/call.mmd"], ""))
        self.assertTrue(self.is_on_screen(".open"))
        self.browser.back()
        self.assertEqual(self.texts("td.name"), ["specs/late.mmd"])

    def test_the_plot_names_its_problems_and_leads_to_them(self) -> None:
        self.visit("small.html")
        self.assertCountEqual(self.texts("#plot title"), self.texts("td.name"))
        self.browser.execute_script("arguments[0].scrollIntoView()", self.find("#plot"))
        ActionChains(self.browser).move_to_element(self.find("#plot .fails")).perform()
        self.assertIn("specs/late.mmd: fails", self.find("#pointed").text)
        ActionChains(self.browser).click().perform()
        self.assertEqual(self.texts(".open .name"), ["specs/late.mmd"])
        self.find("#plot").send_keys(Keys.HOME, Keys.RIGHT)
        named = self.texts("#pointed a")
        self.press(Keys.ENTER)
        self.assertEqual(self.texts(".open .name"), named)

    def test_the_keyboard_is_enough(self) -> None:
        self.visit("small.html")
        self.press("/", "mmd", Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER)
        self.assertEqual(self.view()[1:3], ("mmd", ["Problem"]))
        self.press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.DOWN, Keys.ENTER)
        self.assertEqual(self.texts(".open .name"), ["specs/call.mmd"])
        self.press(Keys.DOWN, Keys.SPACE)
        self.assertEqual(self.texts(".open .name"), ["specs/late.mmd"])
        self.press(Keys.TAB, Keys.TAB, Keys.ESCAPE)
        self.assertEqual(self.texts(".open .name"), [])
        self.assertEqual(self.browser.switch_to.active_element.text, "specs/late.mmd")

    def test_a_phone_shows_every_column_and_zooms_a_large_picture(self) -> None:
        self.visit("small.html", width=375)
        self.click(next(name for name in self.texts("td.name") if "wide" in name))
        WebDriverWait(self.browser, 20).until(lambda _: self.find("output").text)
        self.browser.execute_script("arguments[0].scrollIntoView()", self.find(".open"))
        for cell in ("name", "verdict", "margin", "time", "note"):
            self.assertTrue(self.is_on_screen(f".open .{cell}"), cell)
        self.assertGreater(self.find(".open .note").size["width"], 300)
        fitted = self.find("img").size["width"]
        self.assertLess(fitted, 375)
        self.click("Zoom in")
        self.assertAlmostEqual(self.find("img").size["width"], 1.5 * fitted, delta=3)
        self.find(".frame").send_keys("1")
        self.assertEqual(self.find("output").text, "100%")
        self.assertGreater(self.find("img").size["width"], 1000)
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 375)

    def test_a_refusal_shows_its_line_as_text_and_why_it_has_no_picture(self) -> None:
        self.visit("small.html")
        self.click(REFUSED)
        self.assertIn("2 | c - b in </script><script>", self.find("#evidence").text)
        self.assertIn("No picture: its file was refused", self.find("#evidence").text)
        self.assertNotIn("taken", self.browser.title)
        self.assertEqual(self.texts("img"), [])

    def test_a_large_suite_comes_in_pages(self) -> None:
        self.visit("large.html")
        self.assertEqual(self.texts("td.verdict")[:4], ["fails", "fails", "fails", "holds"])
        self.assertLess(len(self.texts("#plot circle")), 600)
        self.find("#next").click()
        self.browser.refresh()
        self.assertEqual(self.find("#count").text, "101 to 200 of 50000")
        self.find("th.time").click()
        times = [float(time) for time in self.texts("td.time")]
        self.assertEqual(times, sorted(times, reverse=True))
        Select(self.find("#filter")).select_by_value("attention")
        self.assertEqual(self.find("#count").text, "1 to 3 of 3")
        self.find("#search").send_keys("LEASE poll", Keys.ENTER)
        self.press(Keys.ENTER)
        self.assertIn("(Poll)×1296000001", self.find("pre").text)
        self.assertIn("Lease", self.find("img").get_attribute("src"))

    def test_an_address_finds_a_problem_deep_in_a_large_suite(self) -> None:
        self.visit("large.html", "#sort=name&open=sweep.tcsp+--define+T%3D43210")
        self.assertEqual(self.texts(".open .name"), ["sweep.tcsp --define T=43210"])
        self.assertTrue(self.is_on_screen(".open"))
        self.assertIn("No picture: the page", self.find("#evidence").text)
        self.find("th.name").click()
        self.assertEqual(self.texts("td.name")[0], "sweep.tcsp --define T=49999")


if __name__ == "__main__":
    unittest.main()
