#pragma once

#include <unistd.h>

#include "tests/command_fixture.hpp"

namespace hullwalk::farm {

/// A page in Chromium that gets real key presses, through the DevTools protocol on a pipe.
class Browser {
 public:
  explicit Browser(const std::filesystem::path& page, int width = 1200)
      : address_("file://" + page.string()) {
    const std::string target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
    call("Browser.grantPermissions",
         {{"permissions", {"clipboardReadWrite", "clipboardSanitizedWrite"}}});
    session_ =
        call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
    call("Emulation.setDeviceMetricsOverride",
         {{"width", width}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
    call("Emulation.setScrollbarsHidden", {{"hidden", true}});
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    call("Page.navigate", {{"url", address_}});
    wait_for_the_page();
  }

  /// A promise is awaited. An exception fails the test.
  nlohmann::json evaluate(const std::string& script) {
    const nlohmann::json result =
        call("Runtime.evaluate",
             {{"expression", script}, {"returnByValue", true}, {"awaitPromise", true}});
    EXPECT_FALSE(result.contains("exceptionDetails")) << script << result;
    return result["result"].value("value", nlohmann::json());
  }

  /// As if the address with this fragment were pasted into the open tab.
  void go_to(const std::string& fragment) {
    evaluate(
        "window.arrival = new Promise((done) => addEventListener('hashchange', () => done())), 0");
    call("Page.navigate", {{"url", address_ + fragment}});
    evaluate("window.arrival");
  }

  void reload() {
    evaluate("window.isOld = true");
    call("Page.reload");
    wait_for_the_page();
  }

  /// By the name that a KeyboardEvent gives it.
  void press(const std::string& key) {
    const std::map<std::string, int> codes{{"Tab", 9}, {"Enter", 13}};
    const std::string text = key == "Enter" ? "\r" : (key.size() == 1 ? key : "");
    for (const char* type : {"keyDown", "keyUp"})
      call("Input.dispatchKeyEvent",
           {{"type", type},
            {"key", key},
            {"text", text},
            {"windowsVirtualKeyCode", codes.contains(key) ? codes.at(key) : 0}});
  }

  void type(const std::string& text) { call("Input.insertText", {{"text", text}}); }

 private:
  void wait_for_the_page() {
    const nlohmann::json question{
        {"expression",
         "document.readyState === 'complete' && location.protocol === 'file:' && !window.isOld"}};
    EXPECT_TRUE(eventually([&] {
      return call("Runtime.evaluate", question).value("/result/value"_json_pointer, false);
    }));
  }

  nlohmann::json call(const std::string& method,
                      const nlohmann::json& parameters = nlohmann::json::object()) {
    nlohmann::json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) request["sessionId"] = session_;
    chromium_.send(request.dump() + '\0');
    for (std::string line; chromium_.next_line(line, Seconds(120)) == ChildProcess::Event::line;) {
      const nlohmann::json reply = nlohmann::json::parse(line);
      if (reply.value("id", 0) == calls_) return reply.value("result", nlohmann::json::object());
    }
    throw InputError("Chromium gave no answer to " + method + ": " + chromium_.log());
  }

  std::string address_;
  std::string session_;
  int calls_ = 0;
  ScratchFolder profile_;
  // It talks on descriptors 3 and 4, and ends each message with a zero byte. Its sandbox refuses to
  // start for root.
  ChildProcess chromium_{
      {{"sh", "-c",
        R"(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
           --disable-component-update --disable-sync --remote-debugging-pipe $1 --user-data-dir="$0" 3<&0 4>&1 1>&2 |
         stdbuf -o0 tr '\0' '\n')",
        profile_.path().string(), ::geteuid() == 0 ? "--no-sandbox" : ""}}};
};

}  // namespace hullwalk::farm
