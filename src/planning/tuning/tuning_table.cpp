#include "planning/tuning/tuning_table.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <limits>
#include <map>
#include <sstream>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/system/environment.hpp"
#include "planning/tuning/typed_json.hpp"

namespace twinblast {
namespace {

namespace fs = std::filesystem;
// Not ordered_json, whose objects are searched from end to end.
using Json = nlohmann::json;

constexpr int kFormat = 1;
constexpr int kMostInt = std::numeric_limits<int>::max();
constexpr std::uintmax_t kMostBytes = 1 << 20;

// What counts of a name: not the case of its letters, in any locale, nor its spaces, which may be no-break ones.
std::string Folded(std::string_view name) {
  std::string folded;
  for (size_t at = 0; at < name.size(); ++at) {
    const char letter = name[at];
    if (name.substr(at, 2) == "\u00a0") {
      ++at;
    } else if (letter != ' ') {
      folded += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
  }
  return folded;
}

// An object whose fields are taken one by one, so that a misspelt one is left over.
class Fields {
 public:
  Fields(const Json& object, std::string place) : place_(std::move(place)) {
    Require(object.is_object(), "it must be an object, in braces");
    for (const auto& field : object.items()) {
      const std::string name = Folded(field.key());
      const bool is_comment = field.value().is_string() && (name == "comment" || name.find_first_of("_$/#") == 0);
      if (!is_comment) Require(left_.emplace(name, &field.value()).second, '"' + name + "\" is given twice");
    }
  }

  void Require(bool condition, const std::string& cause) const {
    if (!condition) Fail(StatusCode::kDatabaseError, "%s: %s", place_.c_str(), cause.c_str());
  }

  bool Has(const std::string& name) const { return left_.count(name) != 0; }

  const Json& Take(const std::string& name) {
    Require(Has(name), '"' + name + "\" is missing");
    return *left_.extract(name).mapped();
  }

  std::string Text(const std::string& name) {
    const Json& value = Take(name);
    Require(value.is_string(), '"' + name + "\" must be text, in quotes");
    return value;
  }

  double Number(const std::string& name, double least, double most) {
    return Checked(Take(name), name, least, most, false);
  }

  int Integer(const std::string& name, int least, int most) {
    return static_cast<int>(Checked(Take(name), name, least, most, true));
  }

  // Those after the first `fewest` may be left out, and are then 1.
  template <size_t kCount>
  std::array<int, kCount> Sizes(const std::string& name, size_t fewest, int most) {
    const Json& list = Take(name);
    Require(list.is_array() && list.size() >= fewest && list.size() <= kCount,
            '"' + name + "\" must be a list of " + std::to_string(kCount) + " integers");
    std::array<int, kCount> sizes{};
    for (size_t i = 0; i < kCount; ++i) {
      sizes.at(i) = i < list.size() ? static_cast<int>(Checked(list[i], name, 1, most, true)) : 1;
    }
    return sizes;
  }

  void RequireNoMore() const {
    if (!left_.empty()) Require(false, '"' + left_.begin()->first + "\" has no meaning here");
  }

 private:
  double Checked(const Json& value, const std::string& name, double least, double most, bool is_whole) const {
    const double number = value.is_number() ? value.get<double>() : NAN;
    if (!(number >= least && number <= most) || (is_whole && number != std::floor(number))) {
      Fail(StatusCode::kDatabaseError, "%s: \"%s\" takes %s from %.10g to %.10g, not %.40s", place_.c_str(),
           name.c_str(), is_whole ? "integers" : "a number", least, most, value.dump(-1, ' ', true).c_str());
    }
    return number;
  }

  std::map<std::string, const Json*> left_;
  std::string place_;
};

GemmTile::Pin ParsePin(Fields& fields) {
  GemmTile::Pin pin;
  pin.size = fields.Sizes<4>("shape", 3, kMostInt);
  const std::string transposes = Folded(fields.Text("transposes"));
  fields.Require(transposes.size() == 2 && transposes.find_first_not_of("nt") == std::string::npos,
                 "\"transposes\" must be NN, NT, TN or TT");
  pin.a_k_major = transposes[0] == 't';
  pin.b_k_major = transposes[1] == 'n';
  pin.splits = fields.Integer("splits", 1, 4096);
  return pin;
}

TuningRow ParseRow(Fields fields) {
  TuningRow row;
  GemmTile& tile = row.tile;
  if (fields.Has("device")) row.device = fields.Text("device");
  if (fields.Has("vector_bytes")) row.vector_bytes = fields.Integer("vector_bytes", 16, 64);
  const std::optional<Tier> tier = TierNamed(Folded(fields.Text("tier")));
  fields.Require(tier.has_value(), "\"tier\" must be " + TierNames());
  tile.tier = *tier;
  const std::string type = Folded(fields.Text("type"));
  fields.Require(type.size() == 1 && type.find_first_of("sdczh") == 0, "\"type\" must be S, D, C, Z or H");
  row.element = ElementLettered(static_cast<char>(type[0] - 'a' + 'A'));
  std::tie(tile.m, tile.n, tile.k) = std::tuple_cat(fields.Sizes<3>("tile", 3, 4096));
  if (tile.is_ranked()) {
    std::tie(tile.grid_m, tile.grid_n, tile.grid_k) = std::tuple_cat(fields.Sizes<3>("grid", 2, 256));
    tile.stages = fields.Integer("stages", 1, 16);
    tile.resident = fields.Integer("resident", 1, 16);
    tile.rate = fields.Number("rate", 0.01, 1e6);
    tile.solo = fields.Number("solo", 1, tile.resident);
    tile.setup = fields.Number("setup", 0, 1e9);
    if (fields.Has("shape")) tile.pin = ParsePin(fields);
  }
  fields.RequireNoMore();
  if (const char* rule = BrokenRule(tile, row.element)) fields.Require(false, rule);
  return row;
}

std::string FormatRow(const TuningRow& row) {
  const GemmTile& tile = row.tile;
  nlohmann::ordered_json json = {{"tier", TierName(tile.tier)},
                                 {"type", std::string(1, LetterOf(row.element))},
                                 {"tile", {tile.m, tile.n, tile.k}}};
  if (tile.is_ranked()) {
    json.update({{"grid", {tile.grid_m, tile.grid_n, tile.grid_k}},
                 {"stages", tile.stages},
                 {"resident", tile.resident},
                 {"rate", tile.rate},
                 {"solo", tile.solo},
                 {"setup", tile.setup}});
  }
  if (tile.is_pinned()) {
    const std::string transposes = {tile.pin.a_k_major ? 'T' : 'N', tile.pin.b_k_major ? 'N' : 'T'};
    json.update({{"shape", tile.pin.size}, {"transposes", transposes}, {"splits", tile.pin.splits}});
  }
  if (row.vector_bytes != 0) json["vector_bytes"] = row.vector_bytes;
  if (!row.device.empty()) json["device"] = row.device;
  return json.dump();
}

Json ParseJson(std::string_view text) {
  if (text.empty()) Fail(StatusCode::kDatabaseError, "it is empty");
  try {
    return Json::parse(ScanTypedJson(text).strict);
  } catch (const Json::exception& error) {
    const std::string message = error.what();
    Fail(StatusCode::kDatabaseError, "it is not JSON:%.300s", message.substr(message.find(']') + 1).c_str());
  }
}

// As Windows PowerShell and Notepad's "Unicode" save text: with a byte-order mark, which this keeps.
std::string FromUtf16(std::string_view bytes) {
  const size_t high = bytes[0] == '\xfe' ? 0 : 1;
  std::u16string units;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                   static_cast<unsigned char>(bytes[at + 1 - high]));
  }
  try {
    return fs::path(units).u8string();
  } catch (const std::exception&) {
    Fail(StatusCode::kDatabaseError, "it begins as UTF-16, but is not");
  }
}

std::string ReadText(const fs::path& path) {
  std::error_code failure;
  const bool is_regular = fs::is_regular_file(path, failure);
  if (!is_regular) Fail(StatusCode::kDatabaseError, "%s", failure ? failure.message().c_str() : "it is not a file");
  if (fs::file_size(path, failure) > kMostBytes) Fail(StatusCode::kDatabaseError, "it is larger than 1 MB");
  const std::ifstream file(path, std::ios::binary);
  if (!file) Fail(StatusCode::kDatabaseError, "it cannot be read");
  std::ostringstream stream;
  stream << file.rdbuf();
  const std::string bytes = stream.str();
  return bytes.rfind("\xff\xfe", 0) == 0 || bytes.rfind("\xfe\xff", 0) == 0 ? FromUtf16(bytes) : bytes;
}

}  // namespace

bool TuningRow::Serves(const DeviceInfo& info, Element wanted) const {
  return element == wanted && (device.empty() || Folded(device) == Folded(info.name)) &&
         (vector_bytes == 0 || vector_bytes == info.vector_bytes) && HasTier(info, tile.tier);
}

TuningTable ParseTuningTable(std::string_view text) {
  const Json json = ParseJson(text);
  Fields fields(json, "the top level");
  const int format = fields.Integer("format", 1, kMostInt);
  fields.Require(format == kFormat,
                 "it has format " + std::to_string(format) + "; this release reads format " + std::to_string(kFormat));
  const Json& rows = fields.Take("gemm");
  fields.Require(rows.is_array(), "\"gemm\" must be a list of rows");
  fields.RequireNoMore();
  TuningTable table;
  for (const Json& row : rows) table.push_back(ParseRow({row, "row " + std::to_string(table.size() + 1)}));
  return table;
}

std::string FormatTuningTable(const TuningTable& table) {
  std::string text = "{\n  \"format\": " + std::to_string(kFormat) + ",\n  \"gemm\": [";
  for (const TuningRow& row : table) text += (&row == table.data() ? "\n    " : ",\n    ") + FormatRow(row);
  return text + "\n  ]\n}\n";
}

std::string WithRow(std::string text, size_t index, const TuningRow& row) {
  const TypedJson json = ScanTypedJson(text);
  if (index < json.items.size()) {
    text.replace(json.items[index].begin, json.items[index].end - json.items[index].begin, FormatRow(row));
  } else if (json.items.empty()) {
    text.insert(json.list_begin, "\n    " + FormatRow(row));
  } else {
    // A comment beside the last row stays beside it.
    const size_t end = json.items.back().end;
    const size_t bracket = json.strict.find(']', end);
    const size_t last = text.find_last_not_of(" \t\r\n", bracket - 1);
    const bool has_comma = std::any_of(json.spare_commas.begin(), json.spare_commas.end(),
                                       [&](size_t comma) { return comma >= end && comma < bracket; });
    text.insert(last + 1, "\n    " + FormatRow(row));
    if (!has_comma) text.insert(end, ",");
  }
  if (text.size() > kMostBytes) Fail(StatusCode::kDatabaseError, "another row would make the file larger than 1 MB");
  return text;
}

fs::path UsersTuningFile() {
  const fs::path named = PathIn("CLBLAST_TUNING_FILE");
  return named.empty() ? Within(UsualSettingsFolder(), "tuning.json") : named;
}

TuningFile ReadTuningFile(const fs::path& path) {
  std::error_code ignored;
  if (fs::status(path, ignored).type() == fs::file_type::not_found) return {FormatTuningTable({}), {}};
  try {
    const std::string text = ReadText(path);
    return {text, ParseTuningTable(text)};
  } catch (const Error& error) {
    Fail(error.status(), "%s: %s", path.u8string().c_str(), error.what());
  }
}

const TuningTable& UsersTuningTable() {
  // Never destroyed, since a call may come during exit.
  static const TuningTable* const kTable = [] {
    const fs::path path = UsersTuningFile();
    // A service often has a home that it may not enter, and no file in it.
    std::error_code ignored;
    if (!fs::exists(path, ignored) && PathIn("CLBLAST_TUNING_FILE").empty()) return new TuningTable;
    try {
      return new TuningTable(ReadTuningFile(path).rows);
    } catch (const Error& error) {
      std::fprintf(stderr, "[twinblast] %s; the tuning file is not used\n", error.what());
      return new TuningTable;
    }
  }();
  return *kTable;
}

GemmTiles TilesIn(const TuningTable& table, const DeviceInfo& device, Element element) {
  GemmTiles tiles;
  for (const TuningRow& row : table) {
    if (row.Serves(device, element)) tiles.push_back(row.tile);
  }
  return tiles;
}

}  // namespace twinblast
