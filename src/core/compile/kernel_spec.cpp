#include "core/compile/kernel_spec.hpp"

#include <cstring>
#include <locale>
#include <set>
#include <sstream>
#include <string_view>
#include <tuple>

#include "core/compile/embedded.hpp"

namespace twinblast {
namespace {

// Appends `file` to `out`. Includes are unconditional and count once, so kernel files need no guards.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the includes nest
void Expand(const std::string& file, std::set<std::string>& seen, std::ostream& out) {
  if (!seen.insert(file).second) return;
  constexpr std::string_view kInclude = "#include \"";
  std::istringstream in{std::string(EmbeddedText(file))};
  out << "#line 1 \"" << file << "\"\n";
  std::string line;
  for (int number = 1; std::getline(in, line); ++number) {
    if (line.rfind(kInclude, 0) == 0) {
      Expand(line.substr(kInclude.size(), line.find('"', kInclude.size()) - kInclude.size()), seen, out);
      out << "#line " << number + 1 << " \"" << file << "\"\n";
    } else {
      out << line << '\n';
    }
  }
}

int Compare(const char* left, const char* right) { return left == right ? 0 : std::strcmp(left, right); }

}  // namespace

std::string KernelSpec::Source(const char* prelude, int nvidia_sm) const {
  std::ostringstream out;
  out.imbue(std::locale::classic());  // The program's locale may group digits.
  const auto define = [&](const char* name, int value) { out << "#define " << name << ' ' << value << '\n'; };
  define("NVIDIA_SM", nvidia_sm);
  for (const auto& row : clblast::detail::kElementTable) {
    std::string name = std::string("ELEMENT_") + row.name;
    for (char& letter : name) letter = std::toupper(letter, std::locale::classic());
    define(name.c_str(), static_cast<int>(row.element));
  }
  define("ELEMENT", static_cast<int>(element_));
  define("IS_COMPLEX", IsComplex(element_) ? 1 : 0);
  define("IS_DOUBLE", IsDouble(element_) ? 1 : 0);
  define("STORAGE_BYTES", SizeOf(element_));
  define("VALUE_BYTES", ValueSizeOf(element_));
  define("GROUP_SIZE", group_size_);
  define("POOL_BYTES", pool_bytes_);
  define("RESIDENT", resident_);
  define("STARTS_EARLY", starts_early_ ? 1 : 0);
  for (std::size_t i = 0; i < count_; ++i) define(names_.at(i), values_.at(i));
  std::set<std::string> seen;
  Expand(prelude, seen, out);
  Expand(file_, seen, out);
  return out.str();
}

std::string KernelSpec::Describe() const {
  std::string text = std::string(entry_) + '<' + LetterOf(element_) + "> GROUP_SIZE=" + std::to_string(group_size_);
  for (std::size_t i = 0; i < count_; ++i) {
    text += std::string(" ") + names_.at(i) + '=' + std::to_string(values_.at(i));
  }
  return text;
}

bool KernelSpec::IsSameKernel(const KernelSpec& other) const {
  return element_ == other.element_ && Compare(entry_, other.entry_) == 0 && Compare(file_, other.file_) == 0;
}

bool KernelSpec::Extends(const KernelSpec& other) const {
  if (count_ < other.count_ || group_size_ != other.group_size_ || pool_bytes_ != other.pool_bytes_ ||
      resident_ != other.resident_ || sm90a_ != other.sm90a_) {
    return false;
  }
  for (std::size_t i = 0; i < other.count_; ++i) {
    if (values_[i] != other.values_[i] || Compare(names_[i], other.names_[i]) != 0) return false;
  }
  return IsSameKernel(other);
}

std::size_t KernelSpec::Hash() const {
  constexpr std::size_t kMultiplier = 33;
  std::size_t hash = (static_cast<std::size_t>(element_) * kMultiplier + group_size_) * kMultiplier + *entry_;
  for (std::size_t i = 0; i < count_; ++i) hash = hash * kMultiplier + values_[i];
  return hash;
}

bool KernelSpec::operator<(const KernelSpec& other) const {
  const auto numbers = [](const KernelSpec& spec) {
    return std::tie(spec.element_, spec.group_size_, spec.pool_bytes_, spec.resident_, spec.sm90a_, spec.count_);
  };
  if (numbers(*this) != numbers(other)) return numbers(*this) < numbers(other);
  int order = std::memcmp(values_.data(), other.values_.data(), count_ * sizeof(int));
  if (order == 0) order = Compare(entry_, other.entry_);
  if (order == 0) order = Compare(file_, other.file_);
  for (std::size_t i = 0; i < count_ && order == 0; ++i) order = Compare(names_.at(i), other.names_.at(i));
  return order < 0;
}

}  // namespace twinblast
