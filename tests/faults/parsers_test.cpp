// The parsers, on wrong text and on seeded mutations of right text.

#include <ctime>
#include <fstream>

#include "core/compile/sm90a_ptx.hpp"
#include "core/error.hpp"
#include "harness/child.hpp"
#include "harness/harness.hpp"
#include "planning/gemm/tiles.hpp"
#include "planning/tuning/tuning_table.hpp"

namespace twinblast::test {
namespace {

// Format 1, with each kind of row. Every release must read this text.
const std::string kTable = R"({"format": 1, "gemm": [
{"tier": "portable", "type": "S", "tile": [64, 32, 8], "grid": [16, 8], "stages": 2, "resident": 3, "rate": 15.5, "solo": 1.5, "setup": 2700},
{"tier": "mma", "type": "H", "tile": [32, 16, 256], "grid": [1, 1, 8], "stages": 3, "resident": 2, "rate": 9, "solo": 1, "setup": 0,
 "shape": [40, 16, 4096, 2], "transposes": "TN", "splits": 3, "device": "A \"GPU\""},
{"tier": "cpu", "type": "Z", "tile": [96, 3, 192], "vector_bytes": 32},
{"tier": "portable", "type": "H", "tile": [128, 32, 40], "grid": [16, 8], "stages": 1, "resident": 6, "rate": 88, "solo": 1, "setup": 900}
]})";

std::string Replaced(std::string text, const std::string& old, const std::string& with) {
  for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size()))
    text.replace(at, old.size(), with);
  return text;
}

std::string ComplaintAbout(const std::string& text) {
  Guarded("Parse", [&] { ParseTuningTable(text); });
  return LastErrorMessage();
}

TEST_CASE("A tuning file of format 1 opens whole however an editor saved it") {
  const TuningTable table = ParseTuningTable(kTable);
  REQUIRE(table.size() == 4);
  CHECK((table[0].tile.n == 32 && table[0].tile.grid_k == 1 && table[0].tile.rate == 15.5 &&
         table[0].tile.setup == 2700));
  const GemmTile::Pin& pin = table[1].tile.pin;
  CHECK((pin.size == std::array{40, 16, 4096, 2} && pin.a_k_major && pin.b_k_major && pin.splits == 3));
  CHECK((table[1].device == "A \"GPU\"" && table[1].tile.grid_k == 8 && table[1].element == Element::kHalf));
  CHECK((table[2].vector_bytes == 32 && table[2].tile.k == 192));
  CHECK((table[3].tile.is_shallow() && table[3].tile.k == 40));
  const std::string written = FormatTuningTable(table);
  CHECK(FormatTuningTable(ParseTuningTable(written)) == written);

  const TemporaryFolder folder;
  const auto read = [&](const std::string& bytes) {
    std::ofstream(folder.path() / "file") << bytes;
    return FormatTuningTable(ReadTuningFile(folder.path() / "file").rows);
  };
  for (const auto& [old, with] :
       std::vector<std::array<const char*, 2>>{{"{\"format\"", "\xEF\xBB\xBF// \"Mine\" [{\n{\"Format\""},
                                               {"\n", "\r\n"},
                                               {"\n", " // caf\xE9, \"\r"},
                                               {"\n", " # note\n"},
                                               {"{", "{ /* [[[[[[[[[ \n */"},
                                               {"{", "{\"_comment\": \"// x\", \"Comment\": \"y\","},
                                               {": ", ":\u00a0"},
                                               {"}", ",}"},
                                               {"]", ", /**/ ]"},
                                               {"\"cpu\"", "\"CPU\""},
                                               {"\"tier\"", "\"TIER\""},
                                               {"\"H\"", "\"h\""},
                                               {"\"TN\"", "\" tn \""},
                                               {": 1,", ": 1.0,"},
                                               {"4096", "4.096e3"}}) {
    CAPTURE(with);
    REQUIRE(kTable.find(old) != std::string::npos);
    CHECK(read(Replaced(kTable, old, with)) == written);
  }
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char letter : kTable) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  CHECK(read(little) == written);
  CHECK(read(big) == written);

  DeviceInfo device;
  device.name = "NVIDIA H100 ";
  CHECK(TuningRow{"Nvidia\u00a0h100", 0, Element::kFloat, {}}.Serves(device, Element::kFloat));
  CHECK(!TuningRow{"NVIDIA H10", 0, Element::kFloat, {}}.Serves(device, Element::kFloat));
}

TEST_CASE("A row is put into a tuning file among its comments") {
  const TuningRow row = ParseTuningTable(kTable)[2];
  const std::string added = R"({"tier":"cpu","type":"Z","tile":[96,3,192],"vector_bytes":32})";
  const std::string old = R"({"tier": "CPU", "type": "d", "tile": [64, 4, 64]})";
  const auto file = [](const std::string& rows) { return "# Mine\n{\"gemm\": [" + rows + "], \"format\": 1.0}"; };
  CHECK(WithRow(file(" /* none */"), 0, row) == file("\n    " + added + " /* none */"));
  CHECK(WithRow(file(old + " // ],\n"), 0, row) == file(added + " // ],\n"));
  CHECK(WithRow(file(old + " // ],\n"), 1, row) == file(old + ", // ],\n    " + added + "\n"));
  CHECK(WithRow(file(old + " ,"), 1, row) == file(old + " ,\n    " + added));
  CHECK_THROWS_AS(WithRow(file(std::string((1 << 20) - 60, ' ')), 0, row), Error);
}

TEST_CASE("Tuning files are read and merged in linear time") {
  const auto seconds = [](int count, const char* head, const char* item, const char* tail) {
    std::string text = head;
    for (int i = 1; i <= count; ++i) text += Replaced(item, "@", std::to_string(i));
    text += tail;
    const std::clock_t start = std::clock();
    Guarded("Parse", [&] {
      const GemmTiles tiles = Merged({}, TilesIn(ParseTuningTable(text), DeviceInfo(), Element::kFloat));
      CHECK(Int(tiles.size()) == count);
    });
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  };
  const char* const pinned = R"({"tier":"portable","type":"S","tile":[64,32,8],"grid":[16,8],"stages":2,"resident":3,
"rate":1,"solo":1,"setup":0,"shape":[@,8,8],"transposes":"NN","splits":1},)";
  for (const auto& [head, item, tail] :
       std::vector<std::array<const char*, 3>>{{R"({"format":1,"gemm":[)", pinned, "]}"},
                                               {R"({"format":1,"gemm":[)", "{},{},{},{},", "]}"},
                                               {"{", R"("a@":1,"b@":1,)", "}"}}) {
    CAPTURE(item);
    CHECK(seconds(8000, head, item, tail) < 3 * 16 * seconds(500, head, item, tail) + 0.02);
  }
}

TEST_CASE("A wrong tuning file is refused with the place and the cause") {
  for (const auto& [old, with, complaint] : std::vector<std::array<const char*, 3>>{
           {"\"format\": 1", "\"format\": 2", "it has format 2; this release reads format 1"},
           {"2700}", "2700;}", "line 2, column"},
           {"2700}", "2700 /*}", "has no */"},
           {"2700}", "2700, \"Setup\": 1}", "row 1: \"setup\" is given twice"},
           {"[64, 32, 8]", "[64, 32, \"8) + 1\"]", "row 1: \"tile\" takes integers"},
           {"[64, 32, 8]", "[64, 32, 8.5]", "row 1: \"tile\" takes integers"},
           {"[64, 32, 8]", "[64, 48, 8]", "row 1: its sides must be powers of two"},
           {"[1, 1, 8]", "[1, 1, 16]", "row 2: a warp's share"},
           {"\"rate\": 9", "\"rate\": 0", "row 2: \"rate\" takes a number"},
           {"\"splits\"", "\"split\"", "row 2: \"splits\" is missing"},
           {"\"stages\": 3", "\"stages\": 1", "row 2: this tier has at least 2 stages"},
           {"[128, 32, 40]", "[128, 32, 36]", "row 4: with one stage its depth"},
           {"[128, 32, 40]", "[64, 32, 40]", "row 4: with one stage a work-item's rows"},
           {"[128, 32, 40]", "[128, 8, 40]", "row 4: with one stage its sides"},
           {"vector_bytes", "vectors", "row 3: \"vectors\" has no meaning"}}) {
    const std::string message = ComplaintAbout(Replaced(kTable, old, with));
    CAPTURE(message);
    CHECK(message.find(complaint) != std::string::npos);
  }
  CHECK(ComplaintAbout(std::string(100'000, '[')).find("too deeply") != std::string::npos);
  const TemporaryFolder folder;
  CHECK(ReadTuningFile(folder.path() / "absent").rows.empty());
  std::ofstream(folder.path() / "large") << kTable << std::string(1 << 20, ' ');
  CHECK_THROWS_AS(ReadTuningFile(folder.path() / "large"), Error);
}

std::string Mutated(std::string text, support::Random& random) {
  for (size_t count = random.Between(1, 3); count > 0 && !text.empty(); --count) {
    const size_t at = random.Between(0, text.size() - 1);
    switch (random.Between(0, 4)) {
      case 0: text[at] = static_cast<char>(random.Between(0, 255)); break;
      case 1: text.erase(at, random.Pick<size_t>({1, 4, 1000})); break;
      case 2: text.insert(at, text.substr(random.Between(0, text.size() - 1), random.Between(1, 20))); break;
      case 3: text.insert(at, random.Pick({"-", "e99", "4294967296", "null", "[]", "0", ",", "//", "/**/"})); break;
      default:
        text[std::min(text.find_first_of("0123456789", at), text.size() - 1)] = "0123456789"[random.Between(0, 9)];
    }
  }
  return text;
}

TEST_CASE("Mutated tuning files give sound tiles or an error") {
  support::Random random(1);
  int accepted = 0;
  for (int round = 0; round < 300 * RandomRounds(); ++round) {
    const std::string text = Mutated(kTable, random);
    TuningTable table;
    const StatusCode status =
        Guarded("Parse", [&] { table = ParseTuningTable(FormatTuningTable(ParseTuningTable(text))); });
    if (status != StatusCode::kSuccess && status != StatusCode::kDatabaseError) FAIL(text << LastErrorMessage());
    for (const TuningRow& row : table) {
      if (row.tile.tier != Tier::kCpu && (GroupSize(row.tile) > 1024 || LocalBytes(row.tile, row.element) <= 0))
        FAIL(text);
    }
    if (!table.empty() && ParseTuningTable(WithRow(text, table.size(), table[0])).size() != table.size() + 1)
      FAIL(text);
    accepted += table.empty() ? 0 : 1;
  }
  CHECK(accepted > 0);
}

TEST_CASE("Mutated PTX is retargeted with every mark removed or is refused") {
  const std::string ptx =
      ".version 8.0\n.target sm_90, texmode_independent\n//sm_90a:wgmma.fence;\n// note\n//sm_90a:x;";
  CHECK(EnableSm90a(ptx) == Replaced(Replaced(ptx, "//sm_90a:", "         "), "sm_90,", "sm_90a,"));
  support::Random random(2);
  for (int round = 0; round < 300 * RandomRounds(); ++round) {
    const std::string text = Mutated(ptx, random);
    std::string result;
    const StatusCode status = Guarded("Retarget", [&] { result = EnableSm90a(text); });
    const bool is_sound = result.size() == text.size() + 1 && result.find("//sm_90a:") == std::string::npos &&
                          result.find("\n.target sm_90a") != std::string::npos;
    if (status == StatusCode::kSuccess ? !is_sound : status != StatusCode::kInvalidBinary) FAIL(text);
  }
}

}  // namespace
}  // namespace twinblast::test
