#include "harness/child.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "harness/harness.hpp"

namespace twinblast::test {
namespace {

constexpr const char* kRoleVariable = "TWINBLAST_TEST_CHILD";

std::string Contents(const std::string& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

std::string ChildRole() {
  const char* role = std::getenv(kRoleVariable);
  return role != nullptr ? role : "";
}

std::string RequireChildPasses(const std::string& role) {
  const ScopedVariable variable(kRoleVariable, role);
  const TemporaryFolder folder;
  const std::string output = folder.path() / "output";
  std::string report = folder.path() / "report";
  std::string program = std::filesystem::read_symlink("/proc/self/exe");
  std::string name = Catch::getResultCapture().getCurrentTestName();
  std::string option = "--out";
  const std::array<char*, 5> words = {program.data(), name.data(), option.data(), report.data(), nullptr};

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  REQUIRE(error == 0);

  int wait_status = -1;
  waitpid(child, &wait_status, 0);
  INFO("child '" << role << "':\n" << Contents(report) << Contents(output));
  REQUIRE(wait_status == 0);
  REQUIRE(Contents(report).find("All tests passed") != std::string::npos);
  return Contents(output);
}

}  // namespace twinblast::test
