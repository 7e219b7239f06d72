#include "core/launch/task_graph.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace twinblast {
namespace {

// In a label Graphviz gives meaning to backslashes and to HTML's entities.
std::string Quoted(const std::string& text) {
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    if (letter == '"' || letter == '\\') {
      quoted += {'\\', static_cast<char>(letter)};
    } else if (letter == '&') {
      quoted += "&amp;";
    } else if (letter == '\n') {
      quoted += "\\n";
    } else {
      quoted += letter < ' ' ? ' ' : static_cast<char>(letter);
    }
  }
  return quoted + '"';
}

}  // namespace

std::size_t TaskGraph::Add(std::string name) {
  tasks_.push_back({name.empty() ? "task " + std::to_string(tasks_.size()) : std::move(name), {}});
  return tasks_.size() - 1;
}

std::vector<std::size_t> TaskGraph::Order() const {
  std::vector<std::vector<std::size_t>> successors(tasks_.size());
  std::vector<std::size_t> waits(tasks_.size());
  std::vector<std::size_t> order;
  for (std::size_t task = 0; task < tasks_.size(); ++task) {
    for (const std::size_t earlier : Predecessors(task)) successors[earlier].push_back(task);
    waits[task] = Predecessors(task).size();
    if (waits[task] == 0) order.push_back(task);
  }
  for (std::size_t done = 0; done < order.size(); ++done) {
    for (const std::size_t later : successors[order[done]]) {
      if (--waits[later] == 0) order.push_back(later);
    }
  }
  if (order.size() == tasks_.size()) return order;

  // Each task that is left waits for another, so a long enough walk backwards ends on a cycle.
  std::size_t task = std::max_element(waits.begin(), waits.end()) - waits.begin();
  for (std::size_t step = order.size(); step < tasks_.size(); ++step) {
    task = *std::find_if(Predecessors(task).begin(), Predecessors(task).end(),
                         [&](std::size_t other) { return waits[other] > 0; });
  }
  Fail(StatusCode::kInvalidValue, "the tasks form a cycle through \"%s\"", Name(task).c_str());
}

std::vector<TaskGraph::Step> TaskGraph::Schedule(std::size_t lanes) const {
  std::vector<Step> steps;
  std::vector<std::size_t> latest;  // The last task of each lane.
  std::size_t turn = 0;
  for (const std::size_t task : Order()) {
    const auto precedes = [&](std::size_t other) { return Predecessors(task).count(other) != 0; };
    std::size_t lane = std::find_if(latest.begin(), latest.end(), precedes) - latest.begin();
    if (lane == lanes) lane = turn++ % lanes;
    latest.resize(std::max(latest.size(), lane + 1));
    latest[lane] = task;
    steps.push_back({task, lane});
  }
  return steps;
}

std::string TaskGraph::Graphviz() const {
  std::string text = "digraph Flow {\n";
  for (std::size_t task = 0; task < tasks_.size(); ++task) {
    text += "  " + std::to_string(task) + " [label=" + Quoted(Name(task)) + "];\n";
    for (const std::size_t earlier : Predecessors(task)) {
      text += "  " + std::to_string(earlier) + " -> " + std::to_string(task) + ";\n";
    }
  }
  return text + "}\n";
}

}  // namespace twinblast
