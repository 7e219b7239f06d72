// What the command needs of the place that it was started from.
#pragma once

#include <string>
#include <vector>

namespace twinblast {

// Without the program's name. On Windows they become UTF-8, and the console is told to expect that.
std::vector<std::string> ArgumentsOf(int argc, char** argv);

bool IsErrorStreamATerminal();

// Turns Ctrl-C, SIGTERM and a hang-up into a request to stop. It must precede every other thread, and so the opening of
// a device. A later one ends the program at once.
void CatchInterruptions();

bool IsInterrupted();

}  // namespace twinblast
