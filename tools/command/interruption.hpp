// Turns Ctrl-C, SIGTERM and a hang-up into a request to stop.
#pragma once

namespace twinblast::command {

// Must precede every other thread, and so the opening of a device. A later signal ends the program at once.
void CatchInterruptions();

bool IsInterrupted();

}  // namespace twinblast::command
