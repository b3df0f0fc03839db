#include "report/plain_text.hpp"
#include "tests/browser.hpp"

namespace hullwalk::farm {
namespace {

using nlohmann::json;

// Uses the page as a reader would.
constexpr const char* kReader = R"(
const cards = [...document.querySelectorAll("details.card")];
const map = cards[0].querySelector(".map");
const width = () => map.viewBox.baseVal.width;
const click = (action) => cards[0].querySelector(`[data-zoom=${action}]`).click();
const seen = {
  badges: cards.map((card) => card.querySelector(".badge").textContent),
  open: cards.map((card) => card.open),
  drawn: ["cells", "grown", "wrong", "spot"].filter((style) => map.querySelector("." + style).getBoundingClientRect().width > 0),
  injected: document.querySelectorAll("img, blink").length,
  text: cards[1].textContent,
  fetched: performance.getEntriesByType("resource").length,
  bars: document.querySelectorAll(".bar").length,
};
const whole = width();
click("spot");
seen.zoom = whole / width();
const pin = map.querySelector(".pin").getBoundingClientRect();
map.dispatchEvent(new PointerEvent("pointermove", { clientX: pin.x + pin.width / 2, clientY: pin.y + pin.height / 2 }));
seen.pointer = cards[0].querySelector("output").value.slice(1, -1).split(",").map(Number);
click("reset");
seen.isReset = width() === whole;
const search = document.querySelector("input");
search.value = "RADIUS";
search.dispatchEvent(new Event("input", { bubbles: true }));
seen.hidden = cards.map((card) => card.hidden);
seen;
)";

class ReportTest : public CommandTest {
 protected:
  /// A known finding whose every word is markup, and then a new one.
  void SetUp() override {
    if (!is_installed("chromium")) GTEST_SKIP() << "chromium is not installed";
    write_file("regressions/a-known.scene",
               "#@ found <img> path.valid <blink>\n#@ message </pre><img src=x> | *a* & \"b\"\n"
               "scene 1\nworld 4 4 # </script><blink>\x1b\xff\npath 1 1 2 2\n");
    write_scene("in/a", "world 20 9;block 9 2 11 7;path 5 1.8 18 1.8 radius=0.5");
    new_finding = hullwalk_json({"triage", (home.root / "in").string(), "--command",
                                 faulty("ignores-radius")})
                      .findings()
                      .at(0);
  }

  json new_finding;
};

TEST_F(ReportTest, WorksInABrowserFromDisk) {
  const json seen = Browser(home.report() / "index.html").evaluate(kReader);
  EXPECT_EQ(seen["badges"], json({"new", "known"}));
  EXPECT_EQ(seen["open"], json({true, false}));
  EXPECT_EQ(seen["drawn"], json({"cells", "grown", "wrong", "spot"}));
  EXPECT_EQ(seen["injected"], 0);
  EXPECT_THAT(seen["text"],
              testing::AllOf(HasSubstr("</pre><img src=x>"), HasSubstr("</script><blink>")));
  EXPECT_EQ(seen["fetched"], 0);
  EXPECT_EQ(seen["bars"], 1);
  EXPECT_EQ(seen["zoom"], 8);
  EXPECT_EQ(seen["isReset"], true);
  EXPECT_EQ(seen["hidden"], json({false, true}));
  const json spot =
      hullwalk_json({"run", new_finding["scene"], "--command", faulty("ignores-radius")})
          .json()["problems"][0]["spot"];
  EXPECT_NEAR(seen["pointer"][0], spot[0], 0.01);
  EXPECT_NEAR(seen["pointer"][1], spot[1], 0.01);
}

TEST_F(ReportTest, TheFilterLivesInTheAddressAndEachFindingHasALink) {
  Browser browser(home.report() / "index.html");
  const auto shown = [&] {
    return browser.evaluate(
        "[...document.querySelectorAll('.finding:not([hidden])')].map((card) => card.id).join() + "
        "' ' + document.forms[0].count.value");
  };
  const std::string name = new_finding["signature"];
  EXPECT_EQ(shown(), name + ",a-known 2 of 2 shown");
  EXPECT_EQ(
      browser.evaluate("document.forms[0].offsetTop < document.querySelector('.trends').offsetTop"),
      true);

  browser.press("Tab");
  browser.type("sample path.valid");
  EXPECT_EQ(shown(), name + " 1 of 2 shown");
  EXPECT_EQ(browser.evaluate("location.hash"), "#q=sample+path.valid");
  browser.go_to("#state=known&invariant=path.valid");
  EXPECT_EQ(shown(), "a-known 1 of 2 shown");
  browser.reload();
  EXPECT_EQ(shown(), "a-known 1 of 2 shown");
  browser.go_to("#subject=nobody");
  EXPECT_EQ(shown(), " 0 of 2 shown");
  browser.go_to(browser.evaluate("document.querySelector('#a-known dd a').hash"));
  EXPECT_EQ(browser.evaluate("document.activeElement.closest('details[open]:not([hidden])').id"),
            "a-known");
}

TEST_F(ReportTest, ACardWorksByKeyboardAndOnAPhone) {
  hullwalk({"mark", "a-known", "--ticket", "javascript:alert(1)"});
  hullwalk({"farm", "--subject", "jps", "--paths", "50", "--driver", "puzzles"});
  Browser browser(home.report() / "index.html", 360);
  browser.go_to("#" + new_finding["signature"].get<std::string>());
  const auto view = [&] {
    return browser.evaluate("document.querySelector('.map').getAttribute('viewBox')");
  };
  std::set<json> views{view()};
  for (const char* key : {"Tab", "+", "ArrowRight", "ArrowDown"}) {
    browser.press(key);
    views.insert(view());
  }
  EXPECT_EQ(views.size(), 4U);
  for (int presses = 0;
       presses < 20 && browser.evaluate("document.activeElement.textContent") != "Copy"; ++presses)
    browser.press("Tab");
  browser.press("Enter");
  EXPECT_TRUE(eventually(
      [&] { return browser.evaluate("document.activeElement.textContent") == "Copied"; }));
  EXPECT_EQ(browser.evaluate("navigator.clipboard.readText()"),
            hullwalk_json({"show", new_finding["signature"]}).json()["reproduce"]);

  EXPECT_EQ(browser.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = "
                             "true)), document.documentElement.scrollWidth"),
            360);
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('a[href^=java]').length"), 0);
}

TEST_F(ReportTest, AFreshCloneDrawsTheAnswerThatFailedBesideTheRightOne) {
  // The right way round is far outside the box of the wrong one.
  write_scene("in/a", "world 60 60;block 9 0 10 50;path 8 2 11 2");
  const std::string scene = read_bytes(home.root / "in/a");
  write_file("regressions/far.scene",
             "#@ found walk path.valid through-obstacle\n#@ cells gcc-O2 gcc-O0\n#@ answer reached "
             "8 2 11 2\n" +
                 scene);
  write_file("regressions/lost.scene",
             "#@ found walk path.valid through-obstacle\n#@ cells gcc-O2 gcc-O0\n" + scene);
  write_file("regressions/peer.scene", "#@ found detour path.valid through-obstacle\n" + scene);
  std::filesystem::remove_all(home.state());
  hullwalk({"report"});
  Browser browser(home.report() / "index.html");
  browser.evaluate(R"(document.querySelectorAll('details').forEach((one) => (one.open = true));
      window.part = (id, style) => document.getElementById(id).querySelector(style))");
  const std::string name = new_finding["signature"];
  EXPECT_EQ(browser.evaluate("['.map .wrong', '.map .right'].every((style) => part('" + name +
                             "', style).getTotalLength() > 0)"),
            true);
  EXPECT_EQ(browser.evaluate("part('far', '.map .wrong').getBBox().height"), 0);
  EXPECT_EQ(browser.evaluate("(({y, height}) => y > 0 && height > 400 && y + height < "
                             "600)(part('far', '.map .right').getBBox())"),
            true);
  EXPECT_THAT(browser.evaluate("part('far', '.answers').textContent"),
              testing::AllOf(HasSubstr("with a path of length 3."),
                             HasSubstr("the best path has a length of 97.02")));
  EXPECT_EQ(browser.evaluate("part('lost', '.map .wrong')"), nullptr);
  EXPECT_THAT(browser.evaluate("part('peer', '.command').textContent"),
              HasSubstr("--subject detour"));
}

TEST_F(ReportTest, ShardsAreOneCampaignAndASubjectKeepsItsColour) {
  const auto campaign_of = [&](const std::string& subject, const Arguments& more) {
    Arguments words{"farm", "--subject", subject, "--paths", "20", "--driver", "puzzles"};
    words.insert(words.end(), more.begin(), more.end());
    hullwalk(words);
    return Browser(home.report() / "index.html").evaluate(R"(({
        bars: document.querySelector("figure").querySelectorAll(".bar").length,
        colours: [...document.querySelectorAll("figure span")].filter((one) => one.textContent.startsWith("walk")).map((one) => one.style.color)}))");
  };
  const json first = campaign_of("walk", {"--seed", "1", "--shard", "1/2"});
  EXPECT_EQ(campaign_of("walk", {"--seed", "1", "--shard", "2/2"}), first);
  const json later = campaign_of("astar", {});
  EXPECT_EQ(later["bars"], 2);
  EXPECT_EQ(later["colours"], json({first["colours"].at(0), first["colours"].at(0)}));
}

TEST_F(ReportTest, AMessageNeverGivesTwoEqualFiguresAsADifference) {
  const Verdict verdict = Checker(start_in_process(*find_planner("walk")))
                              .review(scene_of("world 200 9;block 9 0 10 9;path 1 4 190 4"),
                                      {answer_of({"nearest 1 4 9 4.001"})});
  write_file("regressions/close.scene", "#@ found mine path.nearest stops-short\n#@ message " +
                                            verdict.failures.at(0).message +
                                            "\nscene 1\nworld 1 1\n");
  hullwalk({"report"});
  const json figures =
      Browser(home.report() / "index.html")
          .evaluate(R"(document.querySelector("#close summary").textContent.match(/181\.\d+/g))");
  ASSERT_EQ(figures.size(), 2U);
  EXPECT_NE(figures[0], figures[1]);
}

TEST_F(ReportTest, JUnitFailsTheNewAndMarkdownListsIt) {
  write_file("regressions/b-new.scene",
             "#@ found walk path.valid x\n#@ message <b> | *a*\nscene 1\nworld 1 1\n");
  write_scene("regressions/passing.scene", "world 1 1");
  const json files = hullwalk_json({"report", "--out", (home.root / "out").string()}).json();
  EXPECT_THAT(read_bytes(files["junit"].get<std::string>()),
              testing::AllOf(HasSubstr(R"(tests="4" failures="2" errors="0" skipped="1")"),
                             HasSubstr(R"(classname="&lt;img>")"), testing::Not(HasSubstr("<b"))));
  EXPECT_THAT(read_bytes(files["markdown"].get<std::string>()),
              testing::AllOf(HasSubstr("**1 new, 0 regressed**"),
                             HasSubstr(new_finding["signature"].get<std::string>()),
                             HasSubstr("&#60;b&#62; &#124; &#42;a&#42;"),
                             testing::Not(HasSubstr("a-known"))));
}

TEST(PlainText, WhatIsNotTextIsReplaced) {
  EXPECT_EQ(printable("é\t\x1b\xff\xed\xa0\x80\xc2\x9b"), "é\t\uFFFD\uFFFD\uFFFD\uFFFD");
  EXPECT_EQ(printable("cut short \xe2\x82"), "cut short \uFFFD");
}

}  // namespace
}  // namespace hullwalk::farm
