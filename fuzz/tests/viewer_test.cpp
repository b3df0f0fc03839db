#include "tests/browser.hpp"

namespace hullwalk::farm {
namespace {

using nlohmann::json;

// Two loose groups go round a wall to different goals, and unit 9 has no order.
constexpr const char* kTwoMarches =
    "world 96 40;block 40 0 42 30;unit 0 4 4;unit 1 5 4;unit 7 4 5;unit 2 90 30;unit 3 91 30;"
    "unit 9 20 38;order 0-1,7 90 6 formation=loose;order 2-3 4 20 formation=loose;settle";

// Each lane is one unit wide. Unit 0 waits behind a busy unit until it gives up, and units 2 and 3
// meet head on and slip.
constexpr const char* kBlockedLanes =
    "world 40 5;block 0 0 40 1;block 0 2 40 3;block 0 4 40 5;crowd bumping slip=15;"
    "unit 0 2 1.5;unit 1 10 1.5;unit 2 15 3.5;unit 3 25 3.5;work 1;order 0 30 1.5;order 2 38 3.5;"
    "order 3 2 3.5;settle";

constexpr const char* kViewerHelpers = R"(
const changes = (action) => { const before = canvas.toDataURL(); action(); return canvas.toDataURL() !== before; };
const enter = (id, value) => { element(id).value = value; element(id).dispatchEvent(new Event("input")); };
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const settledAddress = async () => { while (address.isPausing) await sleep(20); return location.hash; };
)";

class ViewerTest : public CommandTest {
 protected:
  void SetUp() override {
    if (!is_installed("chromium")) GTEST_SKIP() << "chromium is not installed";
  }

  Browser& open_page() {
    browser_.reset();
    browser_.emplace(page).evaluate(kViewerHelpers);
    return *browser_;
  }

  Browser& view(const std::string& statements, const std::string& name = "replay.scene") {
    const ProgramResult ran = hullwalk({"view", write_scene(name, statements), "--out", page});
    EXPECT_EQ(ran.status, 0) << ran.err;
    return open_page();
  }

  /// Copies the page's command, and runs it in another folder. Returns the scene that it writes.
  static std::string paste_cut_command(Browser& browser, const std::string& out) {
    browser.evaluate("element('copy').focus()");
    browser.press("Enter");
    EXPECT_TRUE(
        eventually([&] { return browser.evaluate("element('copied').value") == "Copied"; }));
    const std::string command = browser.evaluate("navigator.clipboard.readText()");
    const ScratchFolder elsewhere;
    const ProgramResult ran =
        run_program({"sh", "-c", "cd \"$0\" && " + command, elsewhere.path().string()});
    EXPECT_EQ(ran.status, 0) << command << ran.err;
    return contents_of(elsewhere.path())[out];
  }

  std::string page = (home.root / "recording.html").string();

 private:
  std::optional<Browser> browser_;
};

TEST_F(ViewerTest, PlaysScrubsZoomsPicksAndShowsLayers) {
  const json seen = view(kTwoMarches, "<blink>.scene").evaluate(R"(
const seen = { layers: ["zones", "portals"].map((id) => changes(() => element(id).click())) };
seen.scrubs = changes(() => enter("time", 100));
seen.layers.push(changes(() => element("flow").click()));
seen.showsRoute = changes(() => enter("unit", 7));
seen.midway = element("about").value;
seen.zooms = changes(() => element("closer").click());
enter("time", recording.ticks);
seen.atTheEnd = element("about").value;
element("play").click();
seen.playsFromTheStart = playing && now === 0;
seen.injected = document.querySelectorAll("blink").length;
seen.fetched = performance.getEntriesByType("resource").length;
seen;)");
  EXPECT_EQ(seen["layers"], json({true, true, true}));
  for (const char* ability : {"scrubs", "showsRoute", "zooms", "playsFromTheStart"})
    EXPECT_EQ(seen[ability], true) << ability;
  EXPECT_THAT(seen["midway"], HasSubstr("moving at ("));
  EXPECT_THAT(seen["atTheEnd"], HasSubstr("arrived at ("));
  EXPECT_EQ(seen["injected"], 0);
  EXPECT_EQ(seen["fetched"], 0);
}

TEST_F(ViewerTest, ShowsAUnitsSizeAndTeamAsTheyChange) {
  const json seen =
      view("world 20 8;unit 4 5 4 radius=0.5;tick 5;set 4 radius=2 team=3;tick 5").evaluate(R"(
enter("unit", 4);
[5, 6].flatMap((tick) => (enter("time", tick), [pickedUnit().radius, element("about").value.split(":")[0]]));)");
  EXPECT_EQ(seen, json({0.5, "Unit 4 of team 0", 2, "Unit 4 of team 3"}));
}

TEST_F(ViewerTest, TheLegendsStatesDifferWithoutColour) {
  const json seen = view(kTwoMarches).evaluate(R"(
const entries = [...element("legend").children].slice(0, 5);
const isDark = entries.map(({ firstChild }) => {
  const { data } = firstChild.getContext("2d").getImageData(0, 0, 18, 18);
  return Array.from({ length: 18 * 18 }, (_, i) => data[4 * i + 3] > 128 && 0.3 * data[4 * i] + 0.6 * data[4 * i + 1] + 0.1 * data[4 * i + 2] < 128);
});
const gaps = isDark.flatMap((a, i) => isDark.slice(0, i).map((b) => a.filter((dark, at) => dark !== b[at]).length));
({ names: entries.map((entry) => entry.textContent), fewestPixelsApart: Math.min(...gaps) });)");
  EXPECT_EQ(seen["names"], json({"moving", "arrived", "waiting", "slipping", "gave up"}));
  EXPECT_GT(seen["fewestPixelsApart"], 30);
}

TEST_F(ViewerTest, MarksLeadToUnitsThatWaitSlipAndGiveUp) {
  Browser& browser = view(kBlockedLanes);
  browser.evaluate(R"(
const pixelAt = (of, x, y) => `${of.getContext("2d").getImageData(x, y, 1, 1).data}`;
const onThePicked = (right) => {
  const unit = pickedUnit();
  return pixelAt(canvas, ...toPixels({ x: unit.x + 0.4 * right, y: unit.y }));
};)");
  const auto first_mark = [&](const std::string& look) {
    browser.evaluate("settledAddress()");
    browser.go_to("#zoom=2");
    browser.evaluate("enter('sought', '" + look + "')");
    browser.press("]");
    return browser.evaluate("element('about').value").get<std::string>();
  };
  EXPECT_THAT(first_mark("waiting"), HasSubstr(": waiting at ("));
  EXPECT_EQ(browser.evaluate("onThePicked(0.375)"), "0,0,0,255");
  EXPECT_THAT(first_mark("slipping"), HasSubstr(": slipping at ("));
  EXPECT_EQ(browser.evaluate("onThePicked(0)"), "255,255,255,255");
  EXPECT_THAT(first_mark("gave up"), HasSubstr("Unit 0: gave up (hemmed in) at ("));
  EXPECT_EQ(browser.evaluate("onThePicked(0.7)"), "138,4,26,255");
  const int gives_up_on = browser.evaluate("now");
  browser.press(",");
  EXPECT_THAT(browser.evaluate("element('about').value"), testing::Not(HasSubstr("gave up")));

  const json clicked = browser.evaluate(R"(
const [x, y] = [Math.round(stripX(now + 1)), 40];
enter("time", 0);
enter("unit", "");
const corner = strip.getBoundingClientRect();
strip.dispatchEvent(new MouseEvent("click", { clientX: corner.x + x, clientY: corner.y + y }));
[now, pickedNumber(), pixelAt(strip, x + 4, y)];)");
  EXPECT_EQ(clicked, json({gives_up_on, 0, "138,4,26,255"}));
}

TEST_F(ViewerTest, FollowsAUnitUntilTheKeysPanAway) {
  Browser& browser = view(kTwoMarches);
  const std::string offset = "[view.x - pickedUnit().x, view.y - pickedUnit().y].map(Math.sign)";
  browser.go_to("#tick=10&unit=7&zoom=8");
  browser.press("f");
  browser.evaluate("enter('time', 300)");
  EXPECT_EQ(browser.evaluate(offset), json({0, 0}));
  browser.press(" ");
  EXPECT_TRUE(eventually([&] { return browser.evaluate("now > 302") == true; }));
  browser.press(" ");
  EXPECT_EQ(browser.evaluate(offset), json({0, 0}));

  browser.press("ArrowRight");
  EXPECT_EQ(browser.evaluate(offset), json({1, 0}));
  browser.press("ArrowUp");
  EXPECT_EQ(browser.evaluate(offset), json({1, -1}));
  for (const char* key : {"ArrowLeft", "ArrowDown", "ArrowLeft", "ArrowDown"}) browser.press(key);
  EXPECT_EQ(browser.evaluate(offset), json({-1, 1}));
  EXPECT_EQ(browser.evaluate("element('follow').checked"), false);

  browser.evaluate("element('unit').focus()");
  browser.press("0");
  EXPECT_EQ(browser.evaluate("view.zoom"), 8);
  browser.evaluate("canvas.focus()");
  browser.press("0");
  EXPECT_EQ(browser.evaluate("view"), json({{"x", 48}, {"y", 20}, {"zoom", 1}}));
}

TEST_F(ViewerTest, TheAddressAlwaysNamesTheMoment) {
  Browser& browser = view(kTwoMarches);
  const json history = browser.evaluate("history.length");
  browser.evaluate(R"(
element("closer").click();
element("flow").click();
enter("unit", 7);
for (let tick = 0; tick <= 300; ++tick) enter("time", tick);)");
  const std::string moment = "#tick=300&unit=7&x=48&y=20&zoom=2&flow";
  EXPECT_EQ(browser.evaluate("settledAddress()"), moment);
  EXPECT_EQ(browser.evaluate("history.length"), history);
  const json picture = browser.evaluate("canvas.toDataURL()");

  browser.evaluate("element('play').click()");
  EXPECT_TRUE(eventually([&] { return browser.evaluate("location.hash") != moment; }));
  browser.go_to("#tick=20&unit=2&x=80&y=30&zoom=4&zones");
  EXPECT_EQ(browser.evaluate("[now, playing, pickedNumber(), view.x, view.y, view.zoom, "
                             "element('zones').checked, element('flow').checked]"),
            json({20, false, 2, 80, 30, 4, true, false}));

  browser.go_to("#tick=1e99&unit=<b>&x=NaN&y=-5&zoom=Infinity");
  EXPECT_EQ(browser.evaluate("settledAddress()"),
            "#tick=" + browser.evaluate("recording.ticks").dump() + "&x=48&y=0&zoom=1");

  browser.go_to(moment);
  EXPECT_TRUE(browser.evaluate("canvas.toDataURL()") == picture);
  browser.reload();
  EXPECT_TRUE(browser.evaluate("canvas.toDataURL()") == picture);
}

TEST_F(ViewerTest, ShowsOnlyTheFlowThatThePickedUnitFollowsNow) {
  const json seen = view(kTwoMarches).evaluate(R"(
element("flow").click();
const drawOneField = drawField;
const shown = (unit, tick) => {
  enter("unit", unit);
  enter("time", tick);
  const fields = [];
  drawField = (field) => (fields.push(recording.flow.fields.indexOf(field)), drawOneField(field));
  draw();
  drawField = drawOneField;
  return fields;
};
const headingOf = (unit) => {
  const [field] = shown(unit, 20);
  const { x, y } = pickedUnit();
  let east = 0;
  forEachArrow(recording.flow.fields[field], (ax, ay, angle) => (east += Math.hypot(ax - x, ay - y) < 2 ? Math.cos(angle) : 0));
  return Math.sign(east);
};
({ all: shown("", 20), of7: shown(7, 20), of2: shown(2, 20), later: shown(7, 500), atTheEnd: shown(7, recording.ticks),
   headings: [7, 2].map(headingOf), idle: shown(9, 20), about: element("about").value });)");
  ASSERT_EQ(seen["of7"].size(), 1U);
  ASSERT_EQ(seen["of2"].size(), 1U);
  EXPECT_EQ(seen["all"], json({seen["of7"][0], seen["of2"][0]}));
  EXPECT_EQ(seen["headings"], json({1, -1}));
  EXPECT_NE(seen["later"], seen["of7"]);
  EXPECT_EQ(seen["atTheEnd"], json::array());
  EXPECT_EQ(seen["idle"], json::array());
  EXPECT_THAT(seen["about"], HasSubstr("follows no flow field"));
}

TEST_F(ViewerTest, TheCutCommandWorksWhenPastedWhateverTheFileIsCalled) {
  for (const char* name :
       {"it's \"<blink>\"  $HOME &amp; {{x}}.scene", "a\tb\n'100%d\\n\xff.scene"}) {
    Browser& browser =
        view("world 20 8;unit 4 2 2;order 4 18 6;tick 30;remove 4;tick 5;unit 4 9 2;tick 5", name);
    EXPECT_EQ(browser.evaluate("document.querySelectorAll('blink').length"), 0);
    EXPECT_EQ(browser.evaluate(R"(
enter("unit", 4);
[30, 31, 35, 36].map((tick) => (enter("time", tick), !element("copy").disabled));)"),
              json({true, false, false, true}));
    browser.go_to("#tick=30&unit=4");
    EXPECT_THAT(paste_cut_command(browser, "tick-30-unit-4.scene"),
                HasSubstr("# Round unit 4 after tick 30,"));
  }
}

TEST_F(ViewerTest, TheCutCommandWorksForAMatchThatWasNotSaved) {
  hullwalk({"match", "--units", "8", "--ticks", "40", "--size", "32", "--html", page});
  Browser& browser = open_page();
  browser.go_to("#tick=20&unit=3");
  EXPECT_THAT(paste_cut_command(browser, "tick-20-unit-3.scene"), HasSubstr("\nunit 3 "));
}

}  // namespace
}  // namespace hullwalk::farm
