#include "planning/tuning/tuning_table.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <sstream>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/system/user_path.hpp"

namespace twinblast {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormat = 1;
constexpr int kMostInt = std::numeric_limits<int>::max();

// An object whose fields are taken one by one, so that a misspelt one is left over.
class Fields {
 public:
  Fields(Json object, std::string place) : object_(std::move(object)), place_(std::move(place)) {
    Require(object_.is_object(), "it must be an object, in braces");
  }

  void Require(bool condition, const std::string& cause) const {
    if (!condition) Fail(StatusCode::kDatabaseError, "%s: %s", place_.c_str(), cause.c_str());
  }

  bool Has(const std::string& name) const { return object_.contains(name); }

  Json Take(const std::string& name) {
    Require(Has(name), '"' + name + "\" is missing");
    Json value = std::move(object_[name]);
    object_.erase(name);
    return value;
  }

  std::string Text(const std::string& name) {
    const Json value = Take(name);
    Require(value.is_string(), '"' + name + "\" must be text, in quotes");
    return value;
  }

  double Number(const std::string& name, double least, double most) {
    const Json value = Take(name);
    Require(value.is_number() && value >= least && value <= most, Range(name, "a number", least, most));
    return value;
  }

  int Integer(const std::string& name, int least, int most) { return Checked(Take(name), name, least, most); }

  // Those after the first `fewest` may be left out, and are then 1.
  template <size_t kCount>
  std::array<int, kCount> Sizes(const std::string& name, size_t fewest, int most) {
    const Json list = Take(name);
    Require(list.is_array() && list.size() >= fewest && list.size() <= kCount,
            '"' + name + "\" must be a list of " + std::to_string(kCount) + " integers");
    std::array<int, kCount> sizes{};
    for (size_t i = 0; i < kCount; ++i) sizes.at(i) = i < list.size() ? Checked(list[i], name, 1, most) : 1;
    return sizes;
  }

  void RequireNoMore() const {
    if (!object_.empty()) Require(false, '"' + object_.begin().key() + "\" has no meaning here");
  }

 private:
  static std::string Range(const std::string& name, const char* kind, double least, double most) {
    std::ostringstream text;
    text << '"' << name << "\" takes " << kind << " from " << least << " to " << most;
    return text.str();
  }

  int Checked(const Json& value, const std::string& name, int least, int most) const {
    Require(value.is_number_unsigned() && value.get<double>() >= least && value.get<double>() <= most,
            Range(name, "integers", least, most));
    return value;
  }

  Json object_;
  std::string place_;
};

GemmTile::Pin ParsePin(Fields& fields) {
  GemmTile::Pin pin;
  pin.size = fields.Sizes<4>("shape", 3, kMostInt);
  const std::string transposes = fields.Text("transposes");
  fields.Require(transposes.size() == 2 && transposes.find_first_not_of("NT") == std::string::npos,
                 "\"transposes\" must be NN, NT, TN or TT");
  pin.a_along_k = transposes[0] == 'T';
  pin.b_along_k = transposes[1] == 'N';
  pin.splits = fields.Integer("splits", 1, 4096);
  return pin;
}

TuningRow ParseRow(Fields fields) {
  TuningRow row;
  GemmTile& tile = row.tile;
  if (fields.Has("device")) row.device = fields.Text("device");
  if (fields.Has("vector_bytes")) row.vector_bytes = fields.Integer("vector_bytes", 16, 64);
  const std::optional<Tier> tier = TierNamed(fields.Text("tier"));
  fields.Require(tier.has_value(), "\"tier\" must be portable, cpu, mma or hopper");
  tile.tier = *tier;
  const std::string type = fields.Text("type");
  fields.Require(type.size() == 1 && type.find_first_of("SDCZH") == 0, "\"type\" must be S, D, C, Z or H");
  row.element = ElementLettered(type[0]);
  std::tie(tile.m, tile.n, tile.k) = std::tuple_cat(fields.Sizes<3>("tile", 3, 4096));
  if (tile.tier != Tier::kCpu) {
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

Json RowAsJson(const TuningRow& row) {
  const GemmTile& tile = row.tile;
  Json json = {{"tier", TierName(tile.tier)},
               {"type", std::string(1, LetterOf(row.element))},
               {"tile", {tile.m, tile.n, tile.k}}};
  if (tile.tier != Tier::kCpu) {
    json.update({{"grid", {tile.grid_m, tile.grid_n, tile.grid_k}},
                 {"stages", tile.stages},
                 {"resident", tile.resident},
                 {"rate", tile.rate},
                 {"solo", tile.solo},
                 {"setup", tile.setup}});
  }
  if (tile.is_pinned()) {
    const std::string transposes = {tile.pin.a_along_k ? 'T' : 'N', tile.pin.b_along_k ? 'N' : 'T'};
    json.update({{"shape", tile.pin.size}, {"transposes", transposes}, {"splits", tile.pin.splits}});
  }
  if (row.vector_bytes != 0) json["vector_bytes"] = row.vector_bytes;
  if (!row.device.empty()) json["device"] = row.device;
  return json;
}

Json ParseJson(std::string_view text) {
  // The format has four levels, and copying a deep value would recurse.
  const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 8) Fail(StatusCode::kDatabaseError, "its brackets are nested too deeply");
    return true;
  };
  try {
    return Json::parse(text, shallow);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    Fail(StatusCode::kDatabaseError, "it is not JSON in UTF-8:%s", message.substr(message.find(']') + 1).data());
  }
}

}  // namespace

bool TuningRow::Serves(const DeviceInfo& info, Element wanted) const {
  return element == wanted && (device.empty() || device == info.name) &&
         (vector_bytes == 0 || vector_bytes == info.vector_bytes) && HasTier(info, tile.tier);
}

TuningTable ParseTuningTable(std::string_view text) {
  Fields fields(ParseJson(text), "the top level");
  const int format = fields.Integer("format", 1, kMostInt);
  fields.Require(format == kFormat,
                 "it has format " + std::to_string(format) + "; this release reads format " + std::to_string(kFormat));
  const Json rows = fields.Take("gemm");
  fields.Require(rows.is_array(), "\"gemm\" must be a list of rows");
  fields.RequireNoMore();
  TuningTable table;
  for (const Json& row : rows) table.push_back(ParseRow({row, "row " + std::to_string(table.size() + 1)}));
  return table;
}

std::string FormatTuningTable(const TuningTable& table) {
  std::string text = "{\n  \"format\": " + std::to_string(kFormat) + ",\n  \"gemm\": [";
  for (const TuningRow& row : table) text += (&row == table.data() ? "\n    " : ",\n    ") + RowAsJson(row).dump();
  return text + "\n  ]\n}\n";
}

std::filesystem::path UsersTuningFile() {
  return UserPath("CLBLAST_TUNING_FILE", "XDG_CONFIG_HOME", ".config", "twinblast/tuning.json");
}

TuningTable ReadTuningFile(const std::filesystem::path& path) {
  constexpr std::uintmax_t kMostBytes = 1 << 20;
  std::error_code failure;
  const std::uintmax_t bytes = std::filesystem::file_size(path, failure);
  if (failure == std::errc::no_such_file_or_directory) return {};
  try {
    if (failure) Fail(StatusCode::kDatabaseError, "%s", failure.message().c_str());
    if (bytes > kMostBytes) Fail(StatusCode::kDatabaseError, "it is larger than 1 MB");
    const std::ifstream file(path, std::ios::binary);
    if (!file) Fail(StatusCode::kDatabaseError, "it cannot be read");
    std::ostringstream text;
    text << file.rdbuf();
    return ParseTuningTable(text.str());
  } catch (const Error& error) {
    Fail(error.status(), "%s: %s", path.c_str(), error.what());
  }
}

GemmTiles TilesIn(const TuningTable& table, const DeviceInfo& device, Element element) {
  GemmTiles tiles;
  for (const TuningRow& row : table) {
    if (row.Serves(device, element)) tiles.push_back(row.tile);
  }
  return tiles;
}

}  // namespace twinblast
