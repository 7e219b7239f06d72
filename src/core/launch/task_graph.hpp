// Named tasks, numbered from 0, and which of them precede which.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace twinblast {

class TaskGraph {
 public:
  // A task without a name is called by its number.
  std::size_t Add(std::string name);
  void Join(std::size_t earlier, std::size_t later) { tasks_.at(later).predecessors.insert(earlier); }

  const std::string& Name(std::size_t task) const { return tasks_[task].name; }
  const std::set<std::size_t>& Predecessors(std::size_t task) const { return tasks_[task].predecessors; }

  struct Step {
    std::size_t task;
    std::size_t lane;
  };

  // Every task after its predecessors, on one of at most `lanes` queues. A task follows a predecessor in its lane if it
  // can, so that as far as the lanes reach, none waits for a task that does not precede it. A cycle is an error.
  std::vector<Step> Schedule(std::size_t lanes) const;

  std::string Graphviz() const;

 private:
  struct Task {
    std::string name;
    std::set<std::size_t> predecessors;
  };

  std::vector<std::size_t> Order() const;

  std::vector<Task> tasks_;
};

}  // namespace twinblast
