#include "cases/case.hpp"

#include <cctype>
#include <charconv>
#include <climits>
#include <cmath>
#include <map>
#include <sstream>
#include <stdexcept>

#include "cases/shapes.hpp"
#include "planning/gemm/tier.hpp"

namespace twinblast::benchmark {
namespace {

void Require(bool condition, const std::string& complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

template <typename T>
T ParseNumber(const std::string& word) {
  T value{};
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  Require(error == std::errc() && stop == end && std::isfinite(value), "'" + word + "' is not a valid number");
  return value;
}

// The peers' sizes are of type int.
size_t ParseSize(const std::string& word, size_t least) {
  const bool is_power = word.rfind("2^", 0) == 0;
  const double size = is_power ? std::exp2(ParseNumber<unsigned>(word.substr(2))) : ParseNumber<size_t>(word);
  Require(size >= least && size <= INT_MAX, word + " is not between " + std::to_string(least) + " and 2^31 - 1");
  return static_cast<size_t>(size);
}

void ParseSizes(const std::string& word, Case& parsed) {
  std::vector<size_t> sizes;
  std::istringstream parts(word + 'x');
  for (std::string part; std::getline(parts, part, 'x');) sizes.push_back(ParseSize(part, 1));
  Require(sizes.size() <= 3, "there are more than three sizes");
  sizes.resize(3, sizes.back());
  parsed.m = sizes[0];
  parsed.n = sizes[1];
  parsed.k = sizes[2];
}

clblast::Transpose TransposeOf(char letter) {
  if (letter == 'N') return clblast::Transpose::kNo;
  return letter == 'T' ? clblast::Transpose::kYes : clblast::Transpose::kConjugate;
}

void ParseSetting(const std::string& key, const std::string& value, Case& parsed) {
  if (key == "batch") {
    parsed.batch = ParseSize(value, 1);
  } else if (key == "band") {
    parsed.band = ParseSize(value, 0);
  } else if (key == "window") {
    parsed.window = ParseSize(value, 1);
  } else if (key == "offset") {
    parsed.offset = ParseSize(value, 0);
  } else if (key == "pad") {
    parsed.pad = ParseSize(value, 0);
  } else if (key == "beta") {
    parsed.beta = parsed.type == Type::kInt8 ? ParseNumber<int>(value) : ParseNumber<double>(value);
  } else if (key == "target") {
    parsed.target = ParseNumber<double>(value);
  } else if (key == "tier") {
    Require(TierNamed(value).has_value(), "there is no tier '" + value + "'");
    parsed.tier = value;
  } else {
    throw std::invalid_argument("there is no setting '" + key + "'");
  }
}

const std::map<std::string, clblast::Activation> kActivations = {{"relu", clblast::Activation::kRelu},
                                                                 {"gelu", clblast::Activation::kGelu},
                                                                 {"gelu_tanh", clblast::Activation::kGeluTanh},
                                                                 {"silu", clblast::Activation::kSilu}};

void ParseWord(const std::string& word, Case& parsed) {
  if (const size_t equals = word.find('='); equals != std::string::npos) {
    ParseSetting(word.substr(0, equals), word.substr(equals + 1), parsed);
  } else if (word == "right") {
    parsed.side = clblast::Side::kRight;
  } else if (word == "tf32" || word == "fast") {
    Require(parsed.type == Type::kS || (parsed.type == Type::kC && word == "fast"), word + " is a mode of float");
    parsed.math = word == "fast" ? clblast::MathMode::kFast : clblast::MathMode::kTf32;
  } else if (word == "bias" || kActivations.count(word) != 0) {
    Require(parsed.routine == "matmul", "only matmul takes " + word);
    if (word == "bias") parsed.has_bias = true;
    if (word != "bias") parsed.activation = kActivations.at(word);
  } else if (word == "host") {
    parsed.times_host = parsed.is_warm = true;
  } else if (word == "warm") {
    parsed.is_warm = true;
  } else if (word == "upper") {
    parsed.triangle = clblast::Triangle::kUpper;
  } else if (word.size() <= 2 && word.find_first_not_of("NTC") == std::string::npos) {
    parsed.a_transpose = TransposeOf(word.front());
    if (word.size() == 2) parsed.b_transpose = TransposeOf(word.back());
  } else {
    ParseSizes(word, parsed);
  }
}

}  // namespace

Case ParseCase(const std::string& text) {
  try {
    Case parsed;
    std::istringstream words(text);
    Require(static_cast<bool>(words >> parsed.text), "it is empty");
    parsed.routine = parsed.text.substr(1);
    const std::string_view types = TypesOf(parsed.routine);
    const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(parsed.text.front())));
    Require(types.find(letter) != std::string_view::npos, parsed.routine + " has the types " + std::string(types));
    parsed.type = support::TypeOfLetter(letter);
    for (std::string word; words >> word;) {
      ParseWord(word, parsed);
      if (word.rfind("target=", 0) != 0) parsed.text += ' ' + word;
    }
    Require(parsed.m != 0, "it has no size");
    if ((parsed.routine == "gemm" || parsed.routine == "trsm") && parsed.batch > 1) parsed.routine += "stridedbatched";
    ShapeOf(parsed);
    return parsed;
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument("in the case \"" + text + "\": " + error.what());
  }
}

std::vector<Case> ParseLine(const std::string& line) {
  const std::string text = line.substr(0, line.find('#'));
  std::string name;
  if (!(std::istringstream(text) >> name)) return {};
  if (name.front() != '*') return {ParseCase(text)};
  std::vector<Case> cases;
  for (const char letter : TypesOf(name.substr(1))) {
    cases.push_back(ParseCase(static_cast<char>(std::tolower(letter)) + text.substr(text.find('*') + 1)));
  }
  return cases;
}

}  // namespace twinblast::benchmark
